/* Files that end in a hash of their contents, so that a damaged or half-written one is never believed. */
#pragma once
#include "base/buffer.h"

bool sealed_read(const char *path, Buffer *contents);  /* into an empty buffer; false if missing or damaged */
bool sealed_write(const char *path, Buffer *contents); /* atomic; appends the seal to `contents` */
