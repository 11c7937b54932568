#include "analysis/extract/dialect/identity.h"

#include "analysis/source/lexer.h"
#include "base/strings.h"

static const char of_clang[] =
    "__clang__ __clang_major__ __clang_minor__ __clang_patchlevel__ __llvm__ __GNUC__ __GNUG__";
static const char of_systems[] =
    "_MSC_VER _MSC_FULL_VER _MSVC_LANG _WIN32 __linux__ __linux __unix__ __unix __gnu_linux__ "
    "__x86_64__ __amd64__ __ELF__ __GLIBC__";

static bool is_respelled(const Unit *unit, const char *name) {
  return (is_word_in(name, of_clang) && (!unit->has_clang_host || unit->host_compiler == HOST_MSVC)) ||
         (is_word_in(name, of_systems) && unit->host_compiler == HOST_MSVC) ||
         (string_equal(name, "__CUDA__") && unit->is_built_by_nvcc);
}

/* Far quicker than lexing, and few files pass. */
static bool may_name_any(Respelling *respelling, const char *text) {
  Strings names = strings_split(respelling->arena,
                                arena_printf(respelling->arena, "%s %s __CUDA__", of_clang, of_systems), " ");
  EACH (name, names)
    if (is_respelled(&respelling->job.unit, name) && strstr(text, name))
      return true;
  return false;
}

static bool respell_file(Respelling *respelling, Path path) {
  size_t length;
  char *text = respelling_read(respelling, path, &length);
  if (!may_name_any(respelling, text))
    return false;
  Hash before = hash_bytes(text, length);
  Lexer lexer = lexer_start(text, 0, (uint32_t)length);
  bool is_changed = false;
  for (Token word = lexer_next_code(&lexer); word.kind != TOKEN_END; word = lexer_next_code(&lexer))
    if (*word.text == '_' && is_respelled(&respelling->job.unit, token_text(respelling->arena, word))) {
      text[word.begin] = '$';
      is_changed = true;
    }
  if (is_changed)
    respelling_keep(respelling, path, (Bytes){text, length}, before);
  return is_changed;
}

bool respell_compiler_tests(Respelling *respelling, Paths files) {
  bool is_changed = false;
  EACH (path, files)
    is_changed |= respell_file(respelling, path);
  return is_changed;
}
