#include "analysis/extract/parse/preamble.h"

#include "analysis/extract/parse/disk.h"
#include "analysis/extract/parse/sealing.h"
#include "base/sealed.h"
#include "base/strings.h"

#include <inttypes.h>
#include <uv.h>

static const char *cache_path(Arena *arena, const Job *job, Hash name, const char *extension) {
  return arena_printf(arena, "%s/%016" PRIx64 "%s", job->cache_folder, name, extension);
}

Preamble preamble_for(const Job *job, const Precompiled *base, Stretch stretch, bool has_two_passes) {
  Unit options = job->unit;
  options.path = NULL;
  Hash key = hash_combine(unit_hash(&options, NULL), hash_string(stretch.text));
  key = hash_combine(hash_combine(key, base->hash), hash_combine(job->extractor, hash_string(job->root)));
  key = hash_combine(key, (job->hollowed.count > 0) * 4U + has_two_passes * 2U + job->shows_clang);
  EACH (name, job->legacy_headers)
    key = hash_combine(key, hash_string(name));
  EACH (folder, job->foreign_folders)
    key = hash_combine(key, hash_string(folder));
  return (Preamble){.key = key, .stretch = stretch};
}

static void codec_hashes(Codec *codec, Hashes *hashes) {
  CODEC_LENGTH(codec, *hashes);
  EACH_REF (hash, *hashes)
    codec_hash(codec, hash);
}

static void codec_spans(Codec *codec, Spans *spans) {
  CODEC_LENGTH(codec, *spans);
  EACH_REF (span, *spans)
    codec_span(codec, span);
}

static void codec_ahead(Codec *codec, Ahead *ahead) {
  codec_optional_string(codec, &ahead->path);
  codec_hash(codec, &ahead->stamp);
  codec_paths(codec, &ahead->leading);
  codec_paths(codec, &ahead->reached);
  codec_paths(codec, &ahead->files);
  codec_spans(codec, &ahead->skipped);
  codec_spans(codec, &ahead->definitions);
  codec_spans(codec, &ahead->dropped_spaces);
  codec_entities(codec, &ahead->macros);
  codec_hashes(codec, &ahead->weighty_names);
  codec_hashes(codec, &ahead->expanded);
  codec_hashes(codec, &ahead->bodies);
  codec_hashes(codec, &ahead->variables);
  CODEC_LENGTH(codec, ahead->patterns);
  EACH_REF (pattern, ahead->patterns) {
    codec_span(codec, &pattern->place);
    codec_span(codec, &pattern->extent);
  }
}

static void codec_preamble(Codec *codec, Preamble *preamble, Hash *state, Bytes *facts) {
  codec_hash(codec, state);
  CODEC_BOOL(codec, preamble->is_usable);
  codec_path(codec, &preamble->source);
  codec_ahead(codec, &preamble->host);
  codec_ahead(codec, &preamble->device);
  codec_bytes(codec, facts);
}

/* Of all that it rests on, as that is now. clang minds a file's date too, and whether it came from the disk.
 * Returns 0 if a file is not as it was parsed. */
static Hash current_state(Preamble *preamble, const Job *job, int64_t start) {
  Hash state = 1;
  EACH (file, preamble->facts->files) {
    const UnsavedFile *unsaved = job_unsaved(job, file.path);
    FileInfo info = file_info(file.path);
    if (file.hash != (unsaved ? hash_bytes(unsaved->text.bytes, unsaved->text.length)
                              : known_header(&preamble->arena, file.path, info)->hash))
      return 0;
    state = hash_combine(state, unsaved ? 0 : info.stamp);
  }
  seal_dependencies(job, preamble->facts, start);
  EACH (dependency, preamble->facts->dependencies)
    state = hash_combine(state, dependency.hash);
  return state;
}

static bool is_intact(const Ahead *ahead) {
  FileInfo info = ahead->path ? file_info(ahead->path) : (FileInfo){0};
  return !ahead->path || hash_combine(info.size, (uint64_t)info.modified) == ahead->stamp;
}

bool preamble_load(Preamble *preamble, const Job *job) {
  Buffer encoded = {0};
  Bytes facts = {0};
  Hash state = 0;
  const char *path = cache_path(&preamble->arena, job, preamble->key, ".preamble");
  if (sealed_read(path, &encoded)) {
    Codec codec = codec_decoder(&preamble->arena, encoded.bytes, encoded.length, NULL);
    codec_preamble(&codec, preamble, &state, &facts);
    preamble->facts = codec_finish(&codec) ? facts_decode(facts.bytes, facts.length, job->root) : NULL;
  }
  buffer_release(&encoded);
  if (preamble->facts && state && state == current_state(preamble, job, INT64_MAX) &&
      is_intact(&preamble->host) && is_intact(&preamble->device))
    return true;
  if (preamble->facts)
    preamble_discard(preamble, job);
  preamble_release(preamble);
  return false;
}

/* Each build has names of its own, so that two builders never leave one's facts with the other's file. */
bool preamble_save_pass(Preamble *preamble, Ahead *ahead, const Job *job, CXTranslationUnit unit) {
  Hash name = hash_combine(hash_combine(preamble->key, (uint64_t)uv_os_getpid()), uv_hrtime());
  const char *path = cache_path(&preamble->arena, job, name, ".pch");
  if (clang_saveTranslationUnit(unit, path, 0) != CXSaveError_None)
    return false;
  FileInfo info = file_info(path);
  ahead->path = path;
  ahead->stamp = hash_combine(info.size, (uint64_t)info.modified);
  return true;
}

static void remove_passes(const Preamble *preamble) {
  if (preamble->host.path)
    file_remove(preamble->host.path);
  if (preamble->device.path)
    file_remove(preamble->device.path);
}

void preamble_store(Preamble *preamble, const Job *job, int64_t start) {
  Hash state = current_state(preamble, job, start);
  if (!preamble->is_usable) {
    remove_passes(preamble);
    preamble->host = preamble->device = (Ahead){0};
  }
  Buffer facts = {0}, encoded = {0};
  facts_encode(preamble->facts, job->root, &facts);
  Codec codec = codec_encoder(&encoded, NULL);
  codec_preamble(&codec, preamble, &state, &(Bytes){facts.bytes, facts.length});
  codec_finish(&codec);
  sealed_write(cache_path(&preamble->arena, job, preamble->key, ".preamble"), &encoded);
  buffer_release(&encoded);
  buffer_release(&facts);
}

void preamble_discard(const Preamble *preamble, const Job *job) {
  Arena scratch = {0};
  file_remove(cache_path(&scratch, job, preamble->key, ".preamble"));
  remove_passes(preamble);
  arena_release(&scratch);
}

void preamble_release(Preamble *preamble) {
  facts_free(preamble->facts);
  arena_release(&preamble->arena);
  *preamble = (Preamble){.key = preamble->key, .stretch = preamble->stretch};
}
