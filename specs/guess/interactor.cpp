// Plays the jury's side of Guess. It follows testlib's protocol and needs no library:
//   interactor INPUT OUTPUT
// talks to the solution on its standard streams, and exits with 0 to accept, with 1 or 2 to
// reject, and with 3 if the jury is at fault.
#include <cstdlib>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <string>

enum Code { OK = 0, WRONG = 1, MALFORMED = 2, JURY_FAULT = 3 };

const int MOST_QUESTIONS = 30;

[[noreturn]] void quit(Code code, const std::string& reason) {
    // Some judges read these words and not the exit code.
    const char* words[] = {"ok ", "wrong answer ", "wrong output format ", "FAIL "};
    std::cerr << words[code] << reason << '\n';
    std::exit(code);
}

// Reads a bounded token, since a solution may print anything or nothing.
std::string readToken() {
    std::string token;
    if (!(std::cin >> std::setw(20) >> token)) quit(MALFORMED, "the solution ended without an answer");
    return token;
}

long long readNumber(long long n) {
    std::string token = readToken();
    bool plain = token.size() <= 10 && token[0] != '0' && token.find_first_not_of("0123456789") == std::string::npos;
    if (!plain || std::stoll(token) > n) quit(MALFORMED, "want a number from 1 to " + std::to_string(n));
    return std::stoll(token);
}

int main(int argc, char* argv[]) {
    long long n, x;
    if (argc < 3 || !(std::ifstream(argv[1]) >> n >> x)) quit(JURY_FAULT, "cannot read the input");
    std::cout << n << std::endl;  // std::endl flushes

    for (int questions = 0;; questions++) {
        std::string kind = readToken();
        if (kind != "?" && kind != "!") quit(MALFORMED, "want a line that starts with ? or !");
        long long y = readNumber(n);
        if (kind == "!") {
            if (y != x) quit(WRONG, "got " + std::to_string(y) + ", but the number is " + std::to_string(x));
            std::ofstream(argv[2]) << y << '\n';
            quit(OK, "found with " + std::to_string(questions) + " of " + std::to_string(MOST_QUESTIONS) + " questions");
        }
        if (questions == MOST_QUESTIONS) quit(WRONG, "more than " + std::to_string(MOST_QUESTIONS) + " questions");
        std::cout << (x < y ? "<" : x > y ? ">" : "=") << std::endl;
    }
}
