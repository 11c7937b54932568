#include "analysis/extract/runtime.h"

#include "base/strings.h"

static const SymbolCall symbol_calls[] = {
    {"cudaMemcpyToSymbol cudaMemcpyToSymbolAsync", EFFECT_UPLOAD, 0, 1, 2, 3, 4},
    {"cudaMemcpyFromSymbol cudaMemcpyFromSymbolAsync", EFFECT_DOWNLOAD, 1, 0, 2, 3, 4},
    {"cudaGraphAddMemcpyNodeToSymbol", EFFECT_UPLOAD, 4, 5, 6, 7, 8},
    {"cudaGraphAddMemcpyNodeFromSymbol", EFFECT_DOWNLOAD, 5, 4, 6, 7, 8},
    {"cudaGraphMemcpyNodeSetParamsToSymbol", EFFECT_UPLOAD, 1, 2, 3, 4, 5},
    {"cudaGraphMemcpyNodeSetParamsFromSymbol", EFFECT_DOWNLOAD, 2, 1, 3, 4, 5},
    {"cudaGraphExecMemcpyNodeSetParamsToSymbol", EFFECT_UPLOAD, 2, 3, 4, 5, 6},
    {"cudaGraphExecMemcpyNodeSetParamsFromSymbol", EFFECT_DOWNLOAD, 3, 2, 4, 5, 6},
    {"cudaGetSymbolAddress", EFFECT_LOCATE, 1, NO_ARGUMENT, NO_ARGUMENT, NO_ARGUMENT, NO_ARGUMENT},
    {"cudaGetSymbolSize", EFFECT_MEASURE, 1, NO_ARGUMENT, NO_ARGUMENT, NO_ARGUMENT, NO_ARGUMENT},
};

/* Per-thread default streams rename the calls: cudaMemcpy_ptds, cudaMemcpyAsync_ptsz. */
static const char *runtime_name(Arena *arena, CXCursor callee) {
  char *name = cursor_name(arena, callee);
  if (ends_with(name, "_ptds") || ends_with(name, "_ptsz"))
    name[strlen(name) - strlen("_ptds")] = '\0';
  return starts_with(name, "cuda") && !cursor_is_own(clang_getCanonicalCursor(callee)) ? name : "";
}

const SymbolCall *find_symbol_call(CXCursor callee) {
  Arena scratch = {0};
  const char *name = runtime_name(&scratch, callee);
  const SymbolCall *found = NULL;
  for (size_t i = 0; *name && i < COUNT_OF(symbol_calls); i++)
    if (is_word_in(name, symbol_calls[i].names))
      found = &symbol_calls[i];
  arena_release(&scratch);
  return found;
}

bool takes_device_pointers(CXCursor callee) {
  Arena scratch = {0};
  const char *name = runtime_name(&scratch, callee);
  bool matches = starts_with(name, "cudaMemcpy") || starts_with(name, "cudaMemset");
  arena_release(&scratch);
  return matches;
}
