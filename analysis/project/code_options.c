#include "analysis/project/code_options.h"

#include "base/strings.h"

static bool is_number(const char *text) {
  return *text && !text[strspn(text, "0123456789")];
}

static void read_ptxas_options(Arena *arena, const char *list, Strings *options) {
  Strings words = strings_split(arena, list, ", \"");
  EACH (word, words) {
    const char *registers = after_prefix(word + strspn(word, "-"), "maxrregcount=");
    if (is_word_in(word, "-O0 -O1 -O2 -O3 -dlcm=ca -dlcm=cg") || (registers && is_number(registers)))
      PUSH(arena, *options, arena_printf(arena, "-Xptxas=%s", word));
  }
}

bool read_code_option(Arena *arena, OptionCursor *cursor, Strings *options) {
  static const char *const switches[] = {"-ftz --ftz", "-prec-div --prec-div", "-prec-sqrt --prec-sqrt",
                                         "-fmad --fmad"};
  const unsigned valued = SEPARATE | AFTER_EQUALS;
  for (size_t i = 0; i < COUNT_OF(switches); i++)
    if (option_take(cursor, switches[i], valued)) {
      PUSH(arena, *options,
           arena_printf(arena, "%s=%s", strchr(switches[i], ' ') + 1,
                        string_equal(cursor->value, "true") ? "true" : "false"));
      return true;
    }
  if (option_take(cursor, "-Xptxas --ptxas-options", valued)) {
    read_ptxas_options(arena, cursor->value, options);
  } else if (option_take(cursor, "-maxrregcount --maxrregcount", valued)) {
    if (is_number(cursor->value))
      PUSH(arena, *options, arena_printf(arena, "-maxrregcount=%s", cursor->value));
  } else if (is_word_in(cursor->word, "-use_fast_math --use_fast_math -restrict --restrict "
                                      "-extra-device-vectorization --extra-device-vectorization")) {
    PUSH(arena, *options, arena_strdup(arena, cursor->word));
  } else {
    return false;
  }
  return true;
}
