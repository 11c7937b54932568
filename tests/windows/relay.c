/* relay COMMAND_LINE: runs it on Windows' own pipes, as an editor would, and copies between those and our
 * streams. Under Wine, libuv cannot wait on a pipe that a Linux process has made. */
#include <windows.h>

static HANDLE to_child;

static void copy(HANDLE from, HANDLE to) {
  char chunk[4096];
  DWORD length;
  while (ReadFile(from, chunk, sizeof chunk, &length, NULL) && length &&
         WriteFile(to, chunk, length, &length, NULL))
    continue;
}

static DWORD WINAPI feed(void *unused) {
  copy(GetStdHandle(STD_INPUT_HANDLE), to_child);
  return !CloseHandle(to_child);
}

int main(int count, char **arguments) {
  STARTUPINFOA start = {
      .cb = sizeof start, .dwFlags = STARTF_USESTDHANDLES, .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
  PROCESS_INFORMATION child;
  HANDLE from_child;
  if (count != 2 || !CreatePipe(&start.hStdInput, &to_child, NULL, 0) ||
      !CreatePipe(&from_child, &start.hStdOutput, NULL, 0) ||
      !SetHandleInformation(start.hStdInput, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) ||
      !SetHandleInformation(start.hStdOutput, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) ||
      !CreateProcessA(NULL, arguments[1], NULL, NULL, TRUE, 0, NULL, NULL, &start, &child))
    return 99;
  CloseHandle(start.hStdInput);
  CloseHandle(start.hStdOutput);
  CreateThread(NULL, 0, feed, NULL, 0, NULL);
  copy(from_child, GetStdHandle(STD_OUTPUT_HANDLE));
  DWORD status = 0;
  WaitForSingleObject(child.hProcess, INFINITE);
  GetExitCodeProcess(child.hProcess, &status);
  return !TerminateProcess(GetCurrentProcess(), status);
}
