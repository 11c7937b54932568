#pragma once
#include "analysis/link/program.h"

/* The 64 KiB that a module's constants share: its own, or under rdc its device link's. */
typedef struct {
  const Program *program;
  const Module *module;
  int64_t bytes;                   /* with the padding between symbols */
  LIST(const SymbolCopy *) copies; /* the largest first */
} Bank;
typedef LIST(Bank) Banks;

Bank constant_bank(Arena *arena, const Program *program, const Module *module);
Banks program_banks(Arena *arena, const Program *program); /* those that hold something */

/* Constant memory taken by the module, or under rdc by all that share its bank; padding included. */
int64_t constant_bytes(const Program *program, const Module *module);
enum { CONSTANT_BANK_BYTES = 65536 };
