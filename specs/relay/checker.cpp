// Judges both passes of Relay. It follows the Kattis protocol:
//   checker INPUT ANSWER FEEDBACK/ < OUTPUT
// exits with 42 to accept and with 43 to reject. If it accepts and writes FEEDBACK/nextpass.in, the
// solution is run again on that. Its other files in FEEDBACK/ are still there in the next pass.
#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <string>

enum Code { JURY_FAULT = 1, OK = 42, WRONG = 43 };

std::string feedback;

[[noreturn]] void quit(Code code, const std::string& reason) {
    std::ofstream(feedback + "judgemessage.txt") << reason << '\n';
    std::exit(code);
}

int main(int argc, char* argv[]) {
    if (argc < 4) return JURY_FAULT;
    feedback = std::string(argv[3]) + "/";
    std::string task, given, printed, more;
    if (!(std::ifstream(argv[1]) >> task >> given)) quit(JURY_FAULT, "cannot read the input");
    if (!(std::cin >> std::setw(40) >> printed) || std::cin >> std::setw(40) >> more) quit(WRONG, "want one short word");

    if (task == "send") {
        if (printed.size() > 32 || printed.find_first_not_of("01") != std::string::npos) quit(WRONG, "want at most 32 bits");
        if (std::stoi(given) % 3 != 0) std::reverse(printed.begin(), printed.end());
        std::ofstream(feedback + "sent.txt") << given << '\n';
        std::ofstream(feedback + "nextpass.in") << "receive " << printed << '\n';
        quit(OK, "sent");
    }
    std::string sent;
    if (!(std::ifstream(feedback + "sent.txt") >> sent)) quit(JURY_FAULT, "cannot read what the first pass left");
    if (printed != sent) quit(WRONG, "got another number than " + sent);
    quit(OK, "received");
}
