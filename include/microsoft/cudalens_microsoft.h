/* What Microsoft's C library declares in the standard headers, and others lack. */
#pragma once
#include <stddef.h>
#include <stdio.h>
#ifdef __cplusplus
extern "C" {
#endif

typedef int errno_t;
errno_t fopen_s(FILE **file, const char *name, const char *mode);
errno_t memcpy_s(void *to, size_t room, const void *from, size_t count);
int sprintf_s(char *to, ...), _snprintf(char *to, ...), _snprintf_s(char *to, ...), printf_s(const char *format, ...);
int sscanf_s(const char *from, const char *format, ...), fscanf_s(FILE *from, const char *format, ...);
int scanf_s(const char *format, ...), fprintf_s(FILE *to, const char *format, ...);
errno_t strcpy_s(char *to, ...), strncpy_s(char *to, ...), strcat_s(char *to, ...);
int _stricmp(const char *a, const char *b), _strnicmp(const char *a, const char *b, size_t count);
int _fseeki64(FILE *file, long long offset, int origin), _isnan(double x), _finite(double x);
long long _ftelli64(FILE *file);
char *_strdup(const char *text);
void *_aligned_malloc(size_t size, size_t alignment);
void _aligned_free(void *memory);
#define _countof(array) (sizeof(array) / sizeof((array)[0]))
#define _MAX_PATH 260

#ifdef __cplusplus
}
#endif
