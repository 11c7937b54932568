#include "analysis/flow/runs.h"

/* Units share the bodies of their headers, and each crosses once. */
static void codec_shared_body(Codec *codec, Arena *scratch, Map *bodies, StoredBody *body) {
  codec_hash(codec, &body->hash);
  const Bytes *known = map_get(bodies, body->hash);
  if (known) {
    /* What is being encoded belongs to a unit's facts, which may outlive the other unit's. */
    if (!codec->output)
      body->encoded = *known;
    return;
  }
  codec_bytes(codec, &body->encoded);
  map_put(scratch, bodies, body->hash, &body->encoded);
}

void codec_flow_input(Codec *codec, FlowInput *input) {
  Arena scratch = {0};
  Map bodies = {0};
  CODEC_LENGTH(codec, input->units);
  EACH_REF (unit, input->units) {
    codec_hash(codec, &unit->key);
    CODEC_BITS(codec, &unit->has_rdc, &unit->has_stream_for_each_thread);
    CODEC_LENGTH(codec, unit->code.bodies);
    EACH_REF (body, unit->code.bodies)
      codec_shared_body(codec, &scratch, &bodies, body);
    CODEC_LENGTH(codec, unit->code.routines);
    EACH_REF (routine, unit->code.routines) {
      codec_routine(codec, routine);
      codec->failed |= routine->body >= unit->code.bodies.count;
    }
  }
  CODEC_BOOL(codec, input->is_whole);
  codec_bytes(codec, &input->previous);
  arena_release(&scratch);
}

static void codec_run(Codec *codec, Run *run) {
  codec_hash(codec, &run->key);
  CODEC_LENGTH(codec, run->routines);
  EACH_REF (routine, run->routines) {
    codec_hash(codec, &routine->unit);
    codec_hash(codec, &routine->id);
    codec_hash(codec, &routine->hash);
  }
  CODEC_LENGTH(codec, run->lookups);
  EACH_REF (lookup, run->lookups) {
    codec_hash(codec, &lookup->unit);
    codec_hash(codec, &lookup->id);
    CODEC_UPTO(codec, lookup->side, SIDE_BOTH);
  }
  codec_hash(codec, &run->found);
  CODEC_LENGTH(codec, run->reliances);
  EACH_REF (reliance, run->reliances) {
    codec_hash(codec, &reliance->call);
    CODEC_BOOL(codec, reliance->was_visited);
  }
  CODEC_LENGTH(codec, run->visited);
  EACH_REF (call, run->visited)
    codec_hash(codec, call);
  codec_bytes(codec, &run->events);
  run->steps = codec_unsigned(codec, run->steps, UINT64_MAX);
  CODEC_BOOL(codec, run->is_spent);
}

void codec_runs(Codec *codec, Runs *runs) {
  CODEC_LENGTH(codec, runs->list);
  EACH_REF (run, runs->list)
    codec_run(codec, run);
  CODEC_U32(codec, runs->unstarted);
}

bool runs_decode(Arena *arena, Bytes encoded, Runs *runs) {
  Codec codec = codec_decoder(arena, encoded.bytes, encoded.length, NULL);
  *runs = (Runs){0};
  codec_runs(&codec, runs);
  if (codec_finish(&codec))
    return true;
  *runs = (Runs){0};
  return false;
}

Events run_events(Arena *arena, const Run *run) {
  Events events = {0};
  Codec codec = codec_decoder(arena, run->events.bytes, run->events.length, NULL);
  codec_events(&codec, &events);
  return codec_finish(&codec) ? events : (Events){0};
}
