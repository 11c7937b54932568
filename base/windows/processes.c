#include "base/platform.h"

#include <fcntl.h>
#include <io.h>
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <uv.h>

static UINT console_encoding;

static void restore_console(void) {
  SetConsoleOutputCP(console_encoding);
}

static void use_binary_streams(void) {
  for (int stream = 0; stream <= 2; stream++)
    _setmode(stream, _O_BINARY);
}

/* The manifest makes arguments and variables UTF-8. */
void platform_start(void) {
  use_binary_streams();
  console_encoding = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  atexit(restore_console);
  for (int stream = 1; stream <= 2; stream++) {
    DWORD mode;
    if (GetConsoleMode(uv_get_osfhandle(stream), &mode))
      SetConsoleMode(uv_get_osfhandle(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
  }
  /* Workers inherit this, so that a missing library opens no dialog. */
  SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX | SEM_NOOPENFILEERRORBOX);
}

static LONG WINAPI end_at_once(EXCEPTION_POINTERS *crash) {
  return TerminateProcess(GetCurrentProcess(), crash->ExceptionRecord->ExceptionCode);
}

void platform_start_worker(void) {
  use_binary_streams();
  SetUnhandledExceptionFilter(end_at_once);
}

void release_free_memory(void) {
  _heapmin();
}

/* libuv puts each worker in a job, which Windows ends together with the parent. */
bool is_orphaned(void) {
  return false;
}

void process_lower_priority(int process) {
  uv_os_setpriority(process, UV_PRIORITY_BELOW_NORMAL);
}

static SRWLOCK interruptions = SRWLOCK_INIT;

/* Windows calls this on a thread of its own, and then the handlers that were there before. */
static BOOL WINAPI wait_for_release(DWORD event) {
  AcquireSRWLockShared(&interruptions);
  ReleaseSRWLockShared(&interruptions);
  return FALSE;
}

void hold_interruptions(bool are_held) {
  (are_held ? AcquireSRWLockExclusive : ReleaseSRWLockExclusive)(&interruptions);
  SetConsoleCtrlHandler(wait_for_release, are_held);
}

const char *crash_name(int64_t status, int signal_number) {
  enum { SEVERITY_SHIFT = 30, ERROR_SEVERITY = 3 };
  DWORD code = (DWORD)status;
  return code == EXCEPTION_ACCESS_VIOLATION                                      ? "access violation"
         : code == EXCEPTION_STACK_OVERFLOW                                      ? "stack overflow"
         : code >> SEVERITY_SHIFT == ERROR_SEVERITY && !lacked_a_library(status) ? "unhandled exception"
                                                                                 : NULL;
}

bool lacked_a_library(int64_t status) {
  const DWORD wrong_machine = 0xC000007B;
  DWORD code = (DWORD)status;
  return code == STATUS_DLL_NOT_FOUND || code == STATUS_ENTRYPOINT_NOT_FOUND || code == wrong_machine;
}
