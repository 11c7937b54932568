/* Limits that the environment can change. docs/reliability.md lists them. */
#pragma once
#include <stdint.h>

uint64_t parse_seconds(void);
uint64_t parse_megabytes(void);
uint64_t cache_megabytes(void);
