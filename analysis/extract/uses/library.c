#include "analysis/extract/uses/library.h"

#include "analysis/extract/uses/runtime.h"
#include "base/strings.h"

/* One letter for each argument: it is read, written, or not followed. The last stands for any further. */
static const struct {
  const char *names, *arguments;
} known_functions[] = {
    {"memcpy memmove memset strcpy strncpy strcat fread fgets bzero", "wr"},
    {"sprintf snprintf std::basic_istream::read", "w-"},
    {"memcmp strcmp strncmp strlen fwrite puts fputs std::basic_ostream::write", "r"},
    {"sincos sincosf sincospi sincospif __sincosf", "-w"},
    {"scanf", "rw"},
    {"sscanf fscanf", "rrw"},
    {"std::copy std::copy_n", "r-w"},
    {"std::fill std::fill_n std::iota std::generate std::sort std::reverse", "w-"},
    {"std::accumulate std::equal std::max_element std::min_element std::find std::count std::transform",
     "r-"},
    {"std::vector::vector std::vector::assign std::vector::push_back", "r-"},
    {"std::min std::max std::clamp", "r"},
    {"std::swap", "w"},
};

static Effects known_effects(CXCursor callee, uint32_t argument) {
  Arena scratch = {0};
  char *name = cursor_qualified_name(&scratch, callee);
  const char *letters = "-";
  name[strcspn(name, "<")] = '\0'; /* some versions of libclang give a constructor its template's arguments */
  for (size_t i = 0; i < COUNT_OF(known_functions); i++)
    if (is_word_in(name, known_functions[i].names))
      letters = known_functions[i].arguments;
  bool is_extraction = starts_with(name, "std::basic_istream") && ends_with(name, "operator>>");
  arena_release(&scratch);
  if (argument == ARGUMENT_THIS)
    return 0;
  size_t last = strlen(letters) - 1;
  char letter = letters[argument < last ? argument : last];
  return letter == 'w' || is_extraction ? EFFECT_WRITE : letter == 'r' ? EFFECT_READ : 0;
}

/* On the host, the toolkit's libraries hand their pointers on to kernels. */
static bool is_gpu_library(CXCursor callee) {
  static const char *const prefixes[] = {
      "cublas",   "cufftExec",   "curandGenerate",       "cusolver",
      "cusparse", "cub::Device", "thrust::device_ptr::", "thrust::device_pointer_cast"};
  Arena scratch = {0};
  const char *name = cursor_qualified_name(&scratch, callee);
  bool is_listed = false;
  for (size_t i = 0; i < COUNT_OF(prefixes); i++)
    is_listed |= starts_with(name, prefixes[i]);
  arena_release(&scratch);
  return is_listed;
}

/* printf("%s", message) follows the pointer; with a %p it may only print it. */
static bool is_printed_as_text(const Node *call) {
  Node *format = cursor_is_named(call->cursor, "printf fprintf")
                     ? call_argument(call, cursor_is_named(call->cursor, "fprintf"))
                     : NULL;
  if (!format || node_operand(format)->cursor.kind != CXCursor_StringLiteral)
    return false;
  Arena scratch = {0};
  const char *text = cursor_name(&scratch, node_operand(format)->cursor);
  bool has_only_text = strstr(text, "%s");
  for (const char *at = text; (at = strchr(at, '%')); at++)
    has_only_text &= !strchr("pxX", at[1 + strspn(at + 1, "0123456789#-.lz")]);
  arena_release(&scratch);
  return has_only_text;
}

Effects library_effects(const Node *call, uint32_t argument, Sides sides) {
  CXCursor callee = clang_getCursorReferenced(call->cursor);
  if (is_printed_as_text(call))
    return EFFECT_READ;
  if (callee.kind == CXCursor_Constructor &&
      (clang_CXXConstructor_isCopyConstructor(callee) || clang_CXXConstructor_isMoveConstructor(callee)))
    return EFFECT_READ;
  if (cursor_is_named(callee, "operator="))
    return argument == ARGUMENT_THIS ? EFFECT_WRITE : EFFECT_READ;
  if (argument == 0 && is_allocation(callee))
    return EFFECT_WRITE;
  if (takes_device_pointers(callee) ||
      (sides == SIDE_HOST && argument != ARGUMENT_THIS && is_gpu_library(callee)))
    return EFFECT_POINTER;
  if (argument == 0 && cursor_name_starts_with(callee, "atomic"))
    return EFFECT_READ | EFFECT_WRITE;
  Effects known = known_effects(callee, argument);
  if (known || sides & SIDE_HOST)
    return known ? known : EFFECT_ESCAPE;
  CXType target = clang_getPointeeType(clang_getArgType(cursor_type(callee), argument));
  bool is_const =
      argument == ARGUMENT_THIS ? clang_CXXMethod_isConst(callee) : clang_isConstQualifiedType(target);
  return is_const ? EFFECT_READ : EFFECT_READ | EFFECT_ESCAPE;
}
