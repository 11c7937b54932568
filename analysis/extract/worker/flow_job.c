#include "analysis/extract/worker/flow_job.h"
#include "analysis/extract/parse/trace.h"
#include "analysis/flow/run/interpret.h"
#include <stdio.h>

void follow_flow(Bytes program, Buffer *result, Error *error) {
  Arena arena = {0};
  FlowInput input = {0};
  Codec decoder = codec_decoder(&arena, program.bytes, program.length, NULL);
  codec_flow_input(&decoder, &input);
  if (codec_finish(&decoder)) {
    Runs runs = interpret(&arena, &input);
    if (is_tracing())
      fprintf(stderr, "a program: %u runs kept, %u made\n", runs.kept, runs.list.count - runs.kept);
    Codec encoder = codec_encoder(result, NULL);
    codec_runs(&encoder, &runs);
    codec_finish(&encoder);
  } else {
    fail(error, "the program's code was damaged");
  }
  arena_release(&arena);
}
