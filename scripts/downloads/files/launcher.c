/* Hearts.exe (WINDOWED) and lanhearts.exe. Python runs inside this process, so that the taskbar
   and the firewall's prompt show the game's name and icon. */

#define UNICODE
#include <windows.h>

#include "versions.h"

#define LONGEST_PATH 32768
#define INCOMPLETE \
    "Hearts cannot find the rest of its files.\n\n" \
    "If it is in a zip, right-click the zip, choose Extract All, and start it from the new " \
    "folder. Otherwise install it again. It needs Windows 10 or later.\n"

#ifdef WINDOWED
#define MODULE L"lanhearts.desktop"
#else
#define MODULE L"lanhearts"
#endif

typedef int (*PythonMain)(int, wchar_t **);

static wchar_t path[LONGEST_PATH + 100];

static const wchar_t *in_program_folder(const wchar_t *name) {
    DWORD end = GetModuleFileName(NULL, path, LONGEST_PATH);
    while (end && path[end - 1] != L'\\') end--;
    lstrcpy(path + end, L"program\\");
    return lstrcat(path, name);
}

static BOOL lacks(const wchar_t *name) {
    return GetFileAttributes(in_program_folder(name)) == INVALID_FILE_ATTRIBUTES;
}

static void fail(void) {
#ifdef WINDOWED
    MessageBoxA(NULL, INCOMPLETE, "Hearts", MB_ICONERROR | MB_SETFOREGROUND);
#else
    DWORD written;
    WriteFile(GetStdHandle(STD_ERROR_HANDLE), INCOMPLETE, sizeof INCOMPLETE - 1, &written, NULL);
#endif
    ExitProcess(1);
}

void start(void) {
    /* Without these, Python would stop before it could show a dialog of its own. */
    if (lacks(L"Lib\\encodings\\__init__.pyc") || lacks(L"game\\lanhearts\\desktop.py")) fail();
    SetDllDirectory(in_program_folder(L""));
    HMODULE python = LoadLibrary(in_program_folder(PYTHON_DLL));
    PythonMain python_main = (PythonMain)(void *)GetProcAddress(python, "Py_Main");
    if (!python_main) fail();

    int count;
    wchar_t **given = CommandLineToArgvW(GetCommandLine(), &count);
    /* This program is sys.executable, which the game starts again with one of these options. */
    if (count > 1 && !(lstrcmp(given[1], L"-P") && lstrcmp(given[1], L"-I")))
        ExitProcess(python_main(count, given));

    wchar_t **arguments = LocalAlloc(LPTR, (count + 3) * sizeof *arguments);
    arguments[0] = given[0];
    arguments[1] = L"-m";
    arguments[2] = MODULE;
    for (int at = 1; at < count; at++) arguments[at + 2] = given[at];
    ExitProcess(python_main(count + 2, arguments));
}
