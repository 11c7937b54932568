#include "analysis/project/unit.h"

static void codec_paths(Codec *codec, Paths *paths) {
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
  CODEC_U32(codec, unit->architecture);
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
