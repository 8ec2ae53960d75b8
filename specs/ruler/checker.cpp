// Scores an output of Ruler. It follows testlib's protocol and needs no library:
//   checker INPUT OUTPUT ANSWER
// A share is exit code 7 and "points SHARE" on standard error, which is what testlib's quitp does.
#include <cstdlib>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <set>
#include <string>
#include <vector>

enum Code { OK = 0, WRONG = 1, JURY_FAULT = 3, SHARE = 7 };

[[noreturn]] void quit(Code code, const std::string& words) {
    std::cerr << words << '\n';
    std::exit(code);
}

// Gives the length of the ruler in a file, or quits with that code if it holds none.
int readRuler(const char* path, int n, Code code) {
    const std::string verdict = code == WRONG ? "wrong answer " : "FAIL in the answer, ";
    std::ifstream in(path);
    std::string token;
    std::vector<int> marks;
    std::set<int> distances;
    while (static_cast<int>(marks.size()) < n) {
        bool plain = in >> std::setw(9) >> token && token.size() < 8 && token.find_first_not_of("0123456789") == std::string::npos;
        int mark = plain ? std::stoi(token) : -1;
        if (marks.empty() ? mark != 0 : mark <= marks.back() || mark > 1000000)
            quit(code, verdict + "want " + std::to_string(n) + " increasing positions, from 0 to at most 1000000");
        for (int earlier : marks)
            if (!distances.insert(mark - earlier).second) quit(code, verdict + "two pairs are " + std::to_string(mark - earlier) + " apart");
        marks.push_back(mark);
    }
    if (in >> std::setw(9) >> token) quit(code, verdict + "the output goes on after the last mark");
    return marks.back();
}

int main(int argc, char* argv[]) {
    int n;
    if (argc < 4 || !(std::ifstream(argv[1]) >> n)) quit(JURY_FAULT, "FAIL cannot read the input");
    int known = readRuler(argv[3], n, JURY_FAULT), length = readRuler(argv[2], n, WRONG);
    std::string lengths = "the length is " + std::to_string(length) + ", and the jury's " + std::to_string(known);
    if (length <= known) quit(OK, "ok " + lengths);
    quit(SHARE, "points 0." + std::to_string(10 * known / length) + " " + lengths);
}
