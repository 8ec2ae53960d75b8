package pack

import (
	"slices"

	"github.com/setter/setter/internal/exchange/handout"
	"github.com/setter/setter/internal/exchange/pack/zipfile"
	"github.com/setter/setter/internal/support/diag"
	"github.com/setter/setter/internal/tests/suite"
)

// attachmentsOf gives a problem's large samples and attachments.
func attachmentsOf(tests *suite.Suite) (entries []zipfile.Entry, err error) {
	if tests.Spec.Attachments == nil && !slices.ContainsFunc(tests.Tests, (*suite.Test).IsHandout) {
		return nil, nil
	}
	var secrets handout.Secrets
	files, err := secrets.Tests(tests)
	if err == nil {
		files, err = secrets.Attach(files, tests.Spec)
	}
	for _, file := range files {
		if file.Extra {
			entries = append(entries, zipfile.Entry{Name: file.Name, Content: zipfile.Bytes(file.Data)})
		}
	}
	return entries, err
}

// attachments gives those files in the folder from which a judge offers them.
func (b *bundle) attachments(folder string) []zipfile.Entry {
	entries, err := b.attached()
	b.fail(err)
	b.hasAttachments = true
	return under(folder, entries)
}

// attach adds them there.
func (b *bundle) attach(folder string) {
	for _, entry := range b.attachments(folder) {
		if b.has(entry.Name) {
			b.refuse(diag.Pos{}, "the package would have two files named %s", entry.Name).Hint = "rename the attachment"
		}
		b.entries = append(b.entries, entry)
	}
}

// checkAttachments is for a judge whose package has no place for them.
func (b *bundle) checkAttachments() {
	if !b.hasAttachments && (b.Attachments != nil || len(b.handouts) > 0) {
		b.step("The package has no place for the large samples and attachments. Give contestants the zip that setter handout writes.")
	}
}
