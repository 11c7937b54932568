/* Read before every source: what we use of glibc and Windows lacks. */
#pragma once
#include <stddef.h>

#define EDQUOT 122

void *memmem(const void *bytes, size_t length, const void *part, size_t part_length);
void *memrchr(const void *bytes, int byte, size_t length);
char *strcasestr(const char *string, const char *part);
