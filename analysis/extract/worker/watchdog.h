/* Ends the worker when it takes too much memory, waits forever, or is left behind by its parent. */
#pragma once
#include <stdbool.h>
#include <stddef.h>

void watchdog_set_busy(bool is_busy);
void watchdog_run(size_t most_megabytes); /* returns after watchdog_stop */
void watchdog_tell_if_slow(void);         /* of the job at hand, with REPLY_SLOW */
void watchdog_stop(void);
