// Scores an output of Cover. It follows testlib's protocol and needs no library:
//   checker INPUT OUTPUT ANSWER
// A share is exit code 7 and "points SHARE" on standard error, which is what testlib's quitp does.
#include <cstdlib>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <string>
#include <utility>
#include <vector>

enum Code { OK = 0, WRONG = 1, JURY_FAULT = 3, SHARE = 7 };

[[noreturn]] void quit(Code code, const std::string& words) {
    std::cerr << words << '\n';
    std::exit(code);
}

int n;
std::vector<std::pair<int, int>> edges;

// Gives the size of the cover in a file, or quits with that code if it holds none.
int readCover(const char* path, Code code) {
    const std::string verdict = code == WRONG ? "wrong answer " : "FAIL in the answer, ";
    std::ifstream in(path);
    std::string token;
    auto number = [&] {
        bool plain = in >> std::setw(9) >> token && token.size() < 8 && token.find_first_not_of("0123456789") == std::string::npos;
        if (!plain || std::stoi(token) < 1 || std::stoi(token) > n) quit(code, verdict + "want a number from 1 to " + std::to_string(n));
        return std::stoi(token);
    };
    int size = number();
    std::vector<bool> chosen(n + 1);
    for (int i = 0; i < size; i++) {
        int vertex = number();
        if (chosen[vertex]) quit(code, verdict + "vertex " + token + " is repeated");
        chosen[vertex] = true;
    }
    if (in >> std::setw(9) >> token) quit(code, verdict + "the output goes on after the cover");
    for (auto edge : edges)
        if (!chosen[edge.first] && !chosen[edge.second])
            quit(code, verdict + "the edge " + std::to_string(edge.first) + " " + std::to_string(edge.second) + " is not covered");
    return size;
}

int main(int argc, char* argv[]) {
    if (argc < 4) quit(JURY_FAULT, "FAIL want the arguments INPUT OUTPUT ANSWER");
    std::ifstream input(argv[1]);
    if (!(input >> n)) quit(JURY_FAULT, "FAIL cannot read the input");
    edges.resize(n - 1);
    for (auto& edge : edges) input >> edge.first >> edge.second;

    int least = readCover(argv[3], JURY_FAULT), size = readCover(argv[2], WRONG);
    std::string sizes = "the cover has " + std::to_string(size) + " vertices, and the answer " + std::to_string(least);
    if (size < least) quit(JURY_FAULT, "FAIL " + sizes);
    if (size == least) quit(OK, "ok a least cover");
    if (size <= 2 * least) quit(SHARE, "points 0.5 " + sizes);
    quit(WRONG, "wrong answer " + sizes);
}
