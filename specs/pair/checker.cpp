// Checks an output for Pair. It follows testlib's protocol and needs no library:
//   checker INPUT OUTPUT ANSWER
// exits with 0 to accept, with 1 or 2 to reject, and with 3 if the jury is at fault.
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <string>
#include <vector>

enum Code { OK = 0, WRONG = 1, MALFORMED = 2, JURY_FAULT = 3 };

[[noreturn]] void quit(Code code, const std::string& reason) {
    // Some judges read these words and not the exit code.
    const char* words[] = {"ok ", "wrong answer ", "wrong output format ", "FAIL "};
    std::cerr << words[code] << reason << '\n';
    std::exit(code);
}

// Gives the position that a token spells, or 0 if it spells none.
size_t position(const std::string& token, size_t n) {
    bool plain = !token.empty() && token.size() <= 9 && token[0] != '0' &&
                 token.find_first_not_of("0123456789") == std::string::npos;
    return plain && std::stoul(token) <= n ? std::stoul(token) : 0;
}

// Reads an output or the answer, and says whether it names a pair. One function serves both, so
// the jury's answer is held to the same rules.
bool namesPair(const char* path, const std::vector<long long>& a, long long s, bool jury) {
    std::ifstream file(path);
    std::string first, second, extra;
    file >> first >> second >> extra;
    if (first == "-1" && second.empty()) return false;
    size_t i = position(first, a.size()), j = position(second, a.size());
    if (i == 0 || j == 0 || !extra.empty())
        quit(jury ? JURY_FAULT : MALFORMED, "want -1, or two positions from 1 to " + std::to_string(a.size()));
    if (i == j) quit(jury ? JURY_FAULT : WRONG, "position " + first + " is used twice");
    if (a[i - 1] + a[j - 1] != s)
        quit(jury ? JURY_FAULT : WRONG,
             "the sum is " + std::to_string(a[i - 1] + a[j - 1]) + ", want " + std::to_string(s));
    return true;
}

int main(int argc, char* argv[]) {
    if (argc < 4) quit(JURY_FAULT, "usage: checker INPUT OUTPUT ANSWER");
    std::ifstream input(argv[1]);
    size_t n = 0;
    long long s = 0;
    input >> n >> s;
    std::vector<long long> a(n);
    for (long long& value : a) input >> value;
    if (!input) quit(JURY_FAULT, "cannot read the input");

    bool juryFound = namesPair(argv[3], a, s, true);
    bool found = namesPair(argv[2], a, s, false);
    if (found && !juryFound) quit(JURY_FAULT, "the solution found a pair, and the answer says that there is none");
    if (!found && juryFound) quit(WRONG, "got -1, but there is a pair");
    quit(OK, found ? "a right pair" : "there is no pair");
}
