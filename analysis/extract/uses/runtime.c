#include "analysis/extract/uses/runtime.h"

#include "base/strings.h"

static const struct {
  const char *names;
  Effects effect;
  uint32_t symbol; /* its place among the arguments */
} symbol_calls[] = {
    {"cudaMemcpyToSymbol cudaMemcpyToSymbolAsync", EFFECT_UPLOAD, 0},
    {"cudaMemcpyFromSymbol cudaMemcpyFromSymbolAsync", EFFECT_DOWNLOAD, 1},
    {"cudaGraphAddMemcpyNodeToSymbol", EFFECT_UPLOAD, 4},
    {"cudaGraphAddMemcpyNodeFromSymbol", EFFECT_DOWNLOAD, 5},
    {"cudaGraphMemcpyNodeSetParamsToSymbol", EFFECT_UPLOAD, 1},
    {"cudaGraphMemcpyNodeSetParamsFromSymbol", EFFECT_DOWNLOAD, 2},
    {"cudaGraphExecMemcpyNodeSetParamsToSymbol", EFFECT_UPLOAD, 2},
    {"cudaGraphExecMemcpyNodeSetParamsFromSymbol", EFFECT_DOWNLOAD, 3},
    {"cudaGetSymbolAddress", EFFECT_LOCATE, 1},
    {"cudaGetSymbolSize", EFFECT_MEASURE, 1},
};

typedef struct {
  char text[64];
} RuntimeName;

/* Empty for any other function. Per-thread default streams rename the calls: cudaMemcpy_ptds. */
static RuntimeName runtime_name(CXCursor callee) {
  RuntimeName name = {""};
  CXString spelling = clang_getCursorSpelling(callee);
  const char *text = clang_getCString(spelling);
  if (text && starts_with(text, "cu") && cursor_is_function(callee) &&
      !cursor_is_own(clang_getCanonicalCursor(callee)))
    memcpy(name.text, text, strnlen(text, sizeof name.text - 1));
  clang_disposeString(spelling);
  name.text[strcspn(name.text, "_")] = '\0';
  return name;
}

Effects symbol_call_effects(CXCursor callee, uint32_t argument) {
  RuntimeName name = runtime_name(callee);
  for (size_t i = 0; *name.text && i < COUNT_OF(symbol_calls); i++)
    if (is_word_in(name.text, symbol_calls[i].names))
      return argument == symbol_calls[i].symbol                          ? symbol_calls[i].effect
             : symbol_calls[i].effect & (EFFECT_LOCATE | EFFECT_MEASURE) ? EFFECT_WRITE
                                                                         : EFFECT_POINTER;
  return 0;
}

bool takes_device_pointers(CXCursor callee) {
  RuntimeName name = runtime_name(callee);
  return starts_with(name.text, "cudaMemcpy") || starts_with(name.text, "cudaMemset");
}

bool is_allocation(CXCursor callee) {
  return is_word_in(
      runtime_name(callee).text,
      "cudaMalloc cudaMallocPitch cudaMallocAsync cudaMallocManaged cudaMallocHost cudaHostAlloc");
}

bool looks_up_symbols(CXCursor callee) {
  return is_word_in(
      runtime_name(callee).text,
      "cuModuleGetGlobal cuLibraryGetGlobal cuLibraryGetManaged cudaLibraryGetGlobal cudaLibraryGetManaged");
}
