#include "analysis/ide/costs/compiled.h"

#include "base/strings.h"

static void codec_listing(Codec *codec, Listing *listing) {
  CODEC_LENGTH(codec, *listing);
  EACH_REF (row, *listing) {
    CODEC_U32(codec, row->line);
    codec_string(codec, &row->text);
  }
}

void codec_compiled(Codec *codec, Compiled *compiled) {
  CODEC_U32(codec, compiled->module_constant);
  CODEC_LENGTH(codec, compiled->kernels);
  EACH_REF (kernel, compiled->kernels) {
    uint32_t *numbers[] = {&kernel->line,        &kernel->registers, &kernel->barriers, &kernel->spill_stores,
                           &kernel->spill_loads, &kernel->stack,     &kernel->shared,   &kernel->constant};
    codec_string(codec, &kernel->mangled_name);
    codec_string(codec, &kernel->name);
    codec_path(codec, &kernel->path);
    codec->failed |= !kernel->path;
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
      CODEC_U32(codec, *numbers[i]);
    codec_listing(codec, &kernel->ptx);
    codec_listing(codec, &kernel->sass);
  }
}

const char *architecture_name(Arena *arena, Architecture architecture) {
  return arena_printf(arena, "sm_%u%.1s", architecture.number, &architecture.suffix);
}

Strings measurement_failures(Arena *arena, Path root, Measurements measurements) {
  Strings failures = {0};
  EACH (each, measurements)
    if (each.compiled && each.compiled->failure && !each.is_outdated)
      strings_add(arena, &failures,
                  arena_printf(arena, "%s for %s: %s", path_display(root, each.parsed->unit->path),
                               architecture_name(arena, each.architecture), each.compiled->failure));
  return failures;
}
