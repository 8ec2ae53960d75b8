//go:build !linux

package run

// Gaps says what a confined program can still do on this system.
func Gaps(...string) []string {
	return []string{"read and change any of your files, and use the network, since only Linux confines it"}
}
