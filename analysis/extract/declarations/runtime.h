/* What we know of library functions by name: the CUDA runtime's calls, and those that only the host has. */
#pragma once
#include "analysis/extract/libclang/cursors.h"
#include "analysis/facts/transfer.h"

enum { NO_ARGUMENT = -1 };

/* A call that copies or takes a symbol, and where its arguments stand. */
typedef struct {
  const char *names; /* space-separated */
  TransferKind kind;
  Effects effect; /* on the symbol; 0 if it takes none */
  int destination, source, count, offset, direction;
} RuntimeCall;

const RuntimeCall *find_runtime_call(CXCursor callee); /* NULL if it is none of them */
int symbol_argument(const RuntimeCall *call);          /* or NO_ARGUMENT */
bool takes_device_pointers(CXCursor callee);           /* cudaMemcpy, cudaMemset and their kin */
OldOrigin
allocation_origin(CXCursor callee);     /* of what it stores through its first argument, if it allocates */
bool looks_up_symbols(CXCursor callee); /* cuModuleGetGlobal and its kin */
bool is_launcher(CXCursor call);        /* by its name, it launches the kernel that it is given */
