package pdf

import (
	"context"
	"regexp"

	"github.com/setter/setter/internal/exchange/statement"
)

// Try sets a line of English. It gives the path of Typst, if there is one, and the version that the PDF names.
func Try(ctx context.Context) (path, version string, err error) {
	if path, err = Find(); err != nil {
		return "", "", err
	}
	version, err = findInSample(ctx, "Input", `Typst (\d[\d.]*)`)
	return path, version, err
}

// ChineseFont gives the font in which a booklet has its Chinese text.
func ChineseFont(ctx context.Context) (string, error) {
	return findInSample(ctx, "输入格式", `/BaseFont\s*/[A-Z]{6}\+([^\s/-]+)`)
}

func findInSample(ctx context.Context, text, pattern string) (string, error) {
	document, err := set(ctx, statement.TypstSample(text))
	if match := regexp.MustCompile(pattern).FindSubmatch(document); match != nil {
		return string(match[1]), nil
	}
	return "", err
}
