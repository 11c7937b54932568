#include "analysis/project/features.h"

#include "base/strings.h"

/* Each brings those before it. */
static const char ladder[] = "sse3 ssse3 sse4.1 sse4.2 avx avx2 avx512f";
static const char others[] =
    "fma f16c bmi bmi2 aes pclmul popcnt lzcnt sha avx512bw avx512cd avx512dq avx512vl avx512vnni";

static const struct {
  const char *processors, *features;
} levels[] = {
    {"x86-64-v2 nehalem corei7 westmere", "sse4.2 popcnt"},
    {"sandybridge ivybridge corei7-avx", "avx popcnt"},
    {"x86-64-v3 haswell broadwell skylake core-avx2 alderlake znver1 znver2 znver3",
     "avx2 fma f16c bmi bmi2 popcnt lzcnt"},
    {"x86-64-v4 skylake-avx512 cascadelake icelake-server sapphirerapids znver4 znver5",
     "avx512f avx512bw avx512cd avx512dq avx512vl fma f16c bmi bmi2 popcnt lzcnt"},
};

static void add_macro(Arena *arena, Strings *macros, const char *feature) {
  strings_add(arena, macros,
              arena_printf(arena, "-D__%s__=1", replace_all(arena, upper_case(arena, feature), ".", "_")));
}

static void add_feature(Arena *arena, Strings *macros, const char *feature) {
  Strings rungs = strings_split(arena, ladder, " ");
  const char *top = starts_with(feature, "avx512")    ? "avx512f"
                    : is_word_in(feature, "fma f16c") ? "avx"
                                                      : feature;
  for (uint32_t i = 0; is_word_in(top, ladder) && (!i || !string_equal(rungs.items[i - 1], top)); i++)
    add_macro(arena, macros, rungs.items[i]);
  if (is_word_in(feature, others))
    add_macro(arena, macros, feature);
}

Strings feature_macros(Arena *arena, const char *option) {
  const char *processor = after_prefix(option, "-march="), *named = after_prefix(option, "-arch:");
  named = named ? fold_case(arena, named) : after_prefix(option, "-m");
#ifdef __x86_64__
  processor = string_equal(processor, "native") ? "x86-64-v3" : processor;
#endif
  for (size_t i = 0; processor && i < COUNT_OF(levels); i++)
    named = is_word_in(processor, levels[i].processors) ? levels[i].features : named;
  Strings macros = {0}, features = strings_split(arena,
                                                 string_equal(named, "sse4") ? "sse4.2"
                                                 : named                     ? named
                                                                             : "",
                                                 " ");
  EACH (feature, features)
    add_feature(arena, &macros, feature);
  return macros;
}
