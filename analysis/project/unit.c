#include "analysis/project/unit.h"

void codec_paths(Codec *codec, Paths *paths) {
  CODEC_LENGTH(codec, *paths);
  EACH_REF (path, *paths)
    codec_path(codec, path);
}

void codec_unit(Codec *codec, Unit *unit) {
  codec_path(codec, &unit->path);
  CODEC_UPTO(codec, unit->language, LANGUAGE_C);
  codec_paths(codec, &unit->quote_folders);
  codec_paths(codec, &unit->include_folders);
  codec_paths(codec, &unit->system_folders);
  codec_paths(codec, &unit->last_folders);
  codec_paths(codec, &unit->forced_includes);
  codec_strings(codec, &unit->macros);
  codec_strings(codec, &unit->layout_flags);
  codec_optional_string(codec, &unit->standard);
  CODEC_LENGTH(codec, unit->generated);
  EACH_REF (file, unit->generated) {
    codec_path(codec, &file->path);
    codec_string(codec, &file->text);
  }
  CODEC_LENGTH(codec, unit->architectures);
  EACH_REF (architecture, unit->architectures) {
    CODEC_U32(codec, architecture->number);
    CODEC_UPTO(codec, architecture->suffix, 'z');
  }
  CODEC_BOOL(codec, unit->are_architectures_open);
  CODEC_U32(codec, unit->variant);
  codec_paths(codec, &unit->borrowed_folders);
  CODEC_UPTO(codec, unit->host_compiler, HOST_MSVC);
  CODEC_U32(codec, unit->host_version);
  CODEC_BOOL(codec, unit->has_clang_host);
  CODEC_UPTO(codec, unit->rdc, RDC_UNKNOWN);
  CODEC_BOOL(codec, unit->is_built_by_nvcc);
  CODEC_BOOL(codec, unit->has_relaxed_constexpr);
  CODEC_BOOL(codec, unit->has_extended_lambda);
  CODEC_BOOL(codec, unit->has_openmp);
  CODEC_BOOL(codec, unit->is_guessed);
}

Hash unit_hash(const Unit *unit, Path root) {
  Buffer encoded = {0};
  Unit copy = *unit;
  Codec codec = codec_encoder(&encoded, root);
  codec_unit(&codec, &copy);
  codec_finish(&codec);
  Hash hash = hash_bytes(encoded.bytes, encoded.length);
  buffer_release(&encoded);
  return hash;
}

bool paths_add(Arena *arena, Paths *paths, Path path) {
  EACH (known, *paths)
    if (known == path)
      return false;
  PUSH(arena, *paths, path);
  return true;
}

bool is_inside_any(Paths folders, Path path) {
  EACH (folder, folders)
    if (path_inside(folder, path))
      return true;
  return false;
}

void unit_note_flag(Arena *arena, Unit *unit, const char *option, const char *value, Provenance from) {
  PUSH(arena, unit->flags, (Word){arena_printf(arena, "%s%s", option, value), from});
}

void unit_detach(Unit *unit) {
  unit->quote_folders.capacity = unit->include_folders.capacity = unit->system_folders.capacity = 0;
  unit->borrowed_folders.capacity = unit->code_options.capacity = 0;
  unit->last_folders.capacity = unit->macros.capacity = unit->generated.capacity = unit->flags.capacity = 0;
}

const char *unit_standard(const Unit *unit) {
  return unit->standard ? unit->standard : unit->language == LANGUAGE_C ? "c17" : "c++17";
}

bool is_cuda_source(const char *path) {
  return has_extension(path, ".cu");
}

bool is_cuda_header(const char *path) {
  return has_extension(path, ".cuh");
}

bool is_host_source(const char *path) {
  return has_extension(path, ".cpp .cc .cxx .c++ .c");
}

bool is_header(const char *path) {
  return has_extension(path, ".cuh .h .hpp .hh .hxx .h++ .inl .inc .ipp .tpp .tcc .cuinl");
}
