#include "analysis/project/job.h"

#include "base/strings.h"

static void codec_header_set(Codec *codec, HeaderSet *headers) {
  codec_strings(codec, &headers->names);
  CODEC_BOOL(codec, headers->has_library);
  codec_paths(codec, &headers->folders);
}

Hash header_set_hash(HeaderSet headers) {
  Hash hash = headers.has_library;
  EACH (name, headers.names)
    hash = hash_combine(hash, hash_string(name));
  EACH (folder, headers.folders)
    hash = hash_combine(hash, hash_string(folder));
  return hash;
}

void codec_job(Codec *codec, Job *job) {
  CODEC_UPTO(codec, job->kind, JOB_COMPLETE);
  if (job->kind == JOB_FLOW) {
    codec_bytes(codec, &job->program);
    return;
  }
  codec_path(codec, &job->root);
  codec_path(codec, &job->resources);
  codec_path(codec, &job->cache_folder);
  codec_toolkit(codec, &job->toolkit);
  codec_unit(codec, &job->unit);
  codec_paths(codec, &job->foreign_folders);
  codec_header_set(codec, &job->headers);
  codec_header_set(codec, &job->fewer_headers);
  CODEC_UPTO(codec, job->library_changes, UINT64_MAX);
  CODEC_BOOL(codec, job->is_written_for_windows);
  codec_strings(codec, &job->legacy_headers);
  CODEC_UPTO(codec, job->preambles, PREAMBLES_BUILD);
  codec_path(codec, &job->typed_file);
  codec_hash(codec, &job->extractor);
  codec_path(codec, &job->cursor.path);
  CODEC_U32(codec, job->cursor.line);
  CODEC_U32(codec, job->cursor.column);
  codec_hash(codec, &job->cursor.context);
  CODEC_LENGTH(codec, job->twins);
  EACH_REF (twin, job->twins) {
    codec_path(codec, &twin->name);
    codec_path(codec, &twin->chosen);
  }
  CODEC_LENGTH(codec, job->unsaved);
  EACH_REF (file, job->unsaved) {
    codec_path(codec, &file->path);
    codec_bytes(codec, &file->text);
  }
}

UnsavedFile *job_unsaved(const Job *job, Path path) {
  EACH_REF (file, job->unsaved)
    if (file->path == path)
      return file;
  return NULL;
}

bool is_heavy_header(const char *name) {
  return starts_with(name, "thrust/") || starts_with(name, "cub/");
}

bool configures_libraries(const char *macro_option) {
  static const char *const prefixes[] = {"_",       "NDEBUG", "CUDA_API_", "CUDA_NO_",   "CUDA_FORCE_",
                                         "THRUST_", "CUB_",   "CCCL_",     "LIBCUDACXX_"};
  for (size_t i = 0; i < COUNT_OF(prefixes); i++)
    if (starts_with(macro_option + 2, prefixes[i]))
      return true;
  return false;
}

Hash dialect_key(const Unit *unit) {
  Hash key = hash_combine(hash_string(unit_standard(unit)),
                          (unit->host_compiler == HOST_MSVC) * 16U + unit->language * 4U +
                              unit->is_built_by_nvcc * 2U + unit->has_openmp);
  EACH (flag, unit->layout_flags)
    key = hash_combine(key, hash_string(flag));
  EACH (macro, unit->macros)
    if (configures_libraries(macro))
      key = hash_combine(key, hash_string(macro));
  return key;
}
