// A Windows program that stands for one of Debian's cross tools: as g++.exe it runs
// x86_64-w64-mingw32-g++-posix. No GCC that runs on Windows itself and is new enough for the
// guided search can be had from Debian or conda-forge.
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

static char *(*unix_name)(const wchar_t *);

// for_unix gives a word in UTF-8, with the Windows path that may end it as a Unix one.
static char *for_unix(const wchar_t *word) {
    const wchar_t *drive = wcsstr(word, L":\\");
    if (drive == NULL) drive = wcsstr(word, L":/");
    int plain = drive != NULL && drive > word ? (int)(drive - 1 - word) : (int)wcslen(word);
    const char *path = word[plain] != 0 ? unix_name(word + plain) : "";
    char *text = calloc(4 * plain + strlen(path) + 1, 1);
    WideCharToMultiByte(CP_UTF8, 0, word, plain, text, 4 * plain, NULL, NULL);
    return strcat(text, path);
}

static void relay(const wchar_t *name, FILE *to) {
    FILE *from = _wfopen(name, L"rb");
    _setmode(_fileno(to), _O_BINARY);
    for (int c; (c = fgetc(from)) != EOF;) fputc(c, to);
    fclose(from);
    _wremove(name);
}

int wmain(int count, wchar_t **words) {
    unix_name = (void *)GetProcAddress(GetModuleHandleA("kernel32"), "wine_get_unix_file_name");
    int (*spawn)(char **, int) = (void *)GetProcAddress(GetModuleHandleA("ntdll"), "__wine_unix_spawnvp");
    wchar_t self[MAX_PATH], here[MAX_PATH], out[MAX_PATH], err[MAX_PATH];
    GetModuleFileNameW(NULL, self, MAX_PATH);
    *wcsrchr(self, L'.') = 0;
    GetCurrentDirectoryW(MAX_PATH, here);
    GetTempFileNameW(L"C:\\windows\\temp", L"out", 0, out);
    GetTempFileNameW(L"C:\\windows\\temp", L"err", 0, err);

    char **line = calloc(count + 10, sizeof *line), **next = line;
    *next++ = "/bin/sh";
    *next++ = "-c";
    *next++ = "cd \"$1\" && exec >\"$2\" 2>\"$3\" && shift 3 && "
              "PATH=/usr/bin:/bin TMPDIR=/tmp LC_ALL=C exec \"x86_64-w64-mingw32-$0-posix\" \"$@\"";
    *next++ = for_unix(wcsrchr(self, L'\\') + 1);
    *next++ = for_unix(here);
    *next++ = for_unix(out);
    *next++ = for_unix(err);
    if (_wgetenv(L"CPATH") != NULL) *next++ = "-I", *next++ = for_unix(_wgetenv(L"CPATH"));
    for (int i = 1; i < count; i++) *next++ = for_unix(words[i]);
    int status = spawn(line, TRUE);
    relay(out, stdout);
    relay(err, stderr);
    return status;
}
