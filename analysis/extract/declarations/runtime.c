#include "analysis/extract/declarations/runtime.h"

#include "base/strings.h"

enum { NONE = NO_ARGUMENT };

static const RuntimeCall runtime_calls[] = {
    {"cudaMemcpyToSymbol cudaMemcpyToSymbolAsync", TRANSFER_UPLOAD, EFFECT_UPLOAD, 0, 1, 2, 3, 4},
    {"cudaMemcpyFromSymbol cudaMemcpyFromSymbolAsync", TRANSFER_DOWNLOAD, EFFECT_DOWNLOAD, 0, 1, 2, 3, 4},
    {"cudaGraphAddMemcpyNodeToSymbol", TRANSFER_UPLOAD, EFFECT_UPLOAD, 4, 5, 6, 7, 8},
    {"cudaGraphAddMemcpyNodeFromSymbol", TRANSFER_DOWNLOAD, EFFECT_DOWNLOAD, 4, 5, 6, 7, 8},
    {"cudaGraphMemcpyNodeSetParamsToSymbol", TRANSFER_UPLOAD, EFFECT_UPLOAD, 1, 2, 3, 4, 5},
    {"cudaGraphMemcpyNodeSetParamsFromSymbol", TRANSFER_DOWNLOAD, EFFECT_DOWNLOAD, 1, 2, 3, 4, 5},
    {"cudaGraphExecMemcpyNodeSetParamsToSymbol", TRANSFER_UPLOAD, EFFECT_UPLOAD, 2, 3, 4, 5, 6},
    {"cudaGraphExecMemcpyNodeSetParamsFromSymbol", TRANSFER_DOWNLOAD, EFFECT_DOWNLOAD, 2, 3, 4, 5, 6},
    {"cudaGetSymbolAddress", TRANSFER_QUERY, EFFECT_LOCATE, NONE, 1, NONE, NONE, NONE},
    {"cudaGetSymbolSize", TRANSFER_QUERY, EFFECT_MEASURE, NONE, 1, NONE, NONE, NONE},
    {"cudaMemcpy cudaMemcpyAsync", TRANSFER_COPY, 0, 0, 1, 2, NONE, 3},
    {"cudaMemset cudaMemsetAsync", TRANSFER_SET, 0, 0, NONE, 2, NONE, NONE},
    {"cudaHostRegister", TRANSFER_REGISTER, 0, NONE, 0, 1, NONE, NONE},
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

const RuntimeCall *find_runtime_call(CXCursor callee) {
  RuntimeName name = runtime_name(callee);
  for (size_t i = 0; *name.text && i < COUNT_OF(runtime_calls); i++)
    if (is_word_in(name.text, runtime_calls[i].names))
      return &runtime_calls[i];
  return NULL;
}

int symbol_argument(const RuntimeCall *call) {
  return !call->effect ? NO_ARGUMENT : call->kind == TRANSFER_UPLOAD ? call->destination : call->source;
}

bool takes_device_pointers(CXCursor callee) {
  RuntimeName name = runtime_name(callee);
  return starts_with(name.text, "cudaMemcpy") || starts_with(name.text, "cudaMemset");
}

OldOrigin allocation_origin(CXCursor callee) {
  RuntimeName name = runtime_name(callee);
  if (is_word_in(name.text, "cudaMalloc cudaMallocPitch cudaMallocAsync cudaGetSymbolAddress"))
    return OLD_ORIGIN_DEVICE;
  return is_word_in(name.text, "cudaMallocManaged cudaMallocHost cudaHostAlloc") ? OLD_ORIGIN_MAPPED
                                                                                 : OLD_ORIGIN_UNKNOWN;
}

bool looks_up_symbols(CXCursor callee) {
  return is_word_in(
      runtime_name(callee).text,
      "cuModuleGetGlobal cuLibraryGetGlobal cuLibraryGetManaged cudaLibraryGetGlobal cudaLibraryGetManaged");
}

bool is_launcher(CXCursor call) {
  CXString spelling = clang_getCursorSpelling(call);
  const char *name = clang_getCString(spelling);
  bool launches = name && strcasestr(name, "launch");
  clang_disposeString(spelling);
  return launches;
}
