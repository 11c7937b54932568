/* What differs between Linux and Windows. base/linux and base/windows each define all of it, as they do
 * libraries.h; the rest goes through libuv. */
#pragma once
#include "base/arena.h"

#ifdef _WIN32
enum { IS_WINDOWS = 1 };
#define PATH_SEPARATORS "/\\"
#define LIST_SEPARATOR ";" /* between the folders of PATH */
#define PROGRAM_SUFFIX ".exe"
#define SYSTEM_NAME "Windows"
#else
enum { IS_WINDOWS = 0 };
#define PATH_SEPARATORS "/"
#define LIST_SEPARATOR ":"
#define PROGRAM_SUFFIX ""
#define SYSTEM_NAME "Linux"
#endif

/* Processes. */

void platform_start(void); /* first thing: the standard streams carry bytes, and failed writes return */
void platform_start_worker(void); /* likewise, and a crash is quick and leaves nothing behind */
void release_free_memory(void);
bool is_orphaned(void);                   /* whether the parent of a worker is gone */
void process_lower_priority(int process); /* for good: only root could raise it again */
void hold_interruptions(bool are_held);   /* Ctrl-C and its kin wait meanwhile */
/* Such as "Segmentation fault", for how libuv says that a process ended; NULL if it exited. */
const char *crash_name(int64_t status, int signal_number);
bool lacked_a_library(int64_t status);

/* Files. The numbers are libuv's descriptors. */

const char *user_cache_folder(Arena *arena); /* NULL if the user has none */
bool lock_file(int file, bool waits);        /* until it is closed; false only if another holds the lock */
/* Gives `copy` the owner, rights and attributes of `original`. False if others could still tell them apart.
 */
bool make_alike(int original, int copy);
