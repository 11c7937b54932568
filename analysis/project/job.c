#include "analysis/project/job.h"

void codec_job(Codec *codec, Job *job) {
  CODEC_UPTO(codec, job->kind, JOB_EXTRACT);
  codec_path(codec, &job->root);
  codec_path(codec, &job->resources);
  codec_path(codec, &job->cache_folder);
  codec_toolkit(codec, &job->toolkit);
  codec_unit(codec, &job->unit);
  CODEC_LENGTH(codec, job->unsaved);
  EACH_REF (file, job->unsaved) {
    codec_path(codec, &file->path);
    codec_bytes(codec, &file->text);
  }
}
