/* 64-bit hashes, trusted as identities of names and contents. */
#pragma once
#include <stddef.h>
#include <stdint.h>

typedef uint64_t Hash;

Hash hash_bytes(const void *bytes, size_t length);
Hash hash_string(const char *string);           /* NULL hashes as "" */
Hash hash_combine(Hash first, uint64_t second); /* order matters */
