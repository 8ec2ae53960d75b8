package doctor

import "github.com/setter/setter/internal/program/language"

// The things that are tried beside a language.
const (
	guidedSearch = "C++ guided search"
	sanitizers   = "C++ sanitizers"
	lineCoverage = "C++ coverage"
)

// adviceOn says how to get a thing on a system, such as "windows".
func adviceOn(thing, system string) string {
	const mingw, xcode = "winget install BrechtSanders.WinLibs.POSIX.UCRT", "xcode-select --install"
	ways := map[string]struct{ windows, macOS, debian string }{
		language.C:      {mingw, xcode, "gcc"},
		language.CPP:    {mingw, xcode, "g++"},
		language.Python: {"winget install Python.Python.3.12", "brew install python", "python3"},
		language.Java:   {"winget install EclipseAdoptium.Temurin.21.JDK", "brew install --cask temurin", "default-jdk-headless"},
		language.Go:     {"winget install GoLang.Go", "brew install go", "golang-go"},
		language.Rust:   {"winget install Rustlang.Rustup", "brew install rust", "rustc"},
		guidedSearch:    {mingw + ", and put it first on the PATH", xcode, "g++"},
		sanitizers:      {"MinGW's GCC has no AddressSanitizer; for all checks, run setter under WSL", xcode, "g++, or for Clang libclang-rt-dev"},
		lineCoverage:    {mingw, xcode, "gcc, or for Clang llvm"},
	}[thing]
	switch system {
	case "windows":
		return ways.windows
	case "darwin":
		return ways.macOS
	}
	return "on Debian or Ubuntu: apt install " + ways.debian
}
