#include "analysis/link/digest.h"

#include "analysis/link/reach.h"

/* Whether the unit can only be right with separate compilation. */
static bool needs_rdc(const Facts *facts) {
  EACH (variable, facts->variables) {
    if (!variable_is_symbol(variable) || !variable->is_external || variable->is_template)
      continue;
    bool is_defined = definition_in(variable->declarations) != NULL;
    if (variable->is_inline || (is_defined ? variable->declarations.count > 1 : variable->is_used))
      return true;
  }
  EACH (function, facts->functions)
    if (function->sides == SIDE_DEVICE && !function->is_kernel && function->is_used && !function->is_defined)
      return true;
  return false;
}

static Hash outline_of(const Facts *facts) {
  Buffer encoded = {0};
  Codec codec = codec_encoder(&encoded, NULL);
  codec.omits_places = true;
  EACH (type, facts->types)
    codec_type(&codec, facts, type);
  EACH (variable, facts->variables)
    codec_variable(&codec, facts, variable);
  EACH (function, facts->functions)
    if (function->is_kernel)
      EACH_REF (id, function->interface)
        codec_hash(&codec, id);
  codec_finish(&codec);
  Hash outline = hash_bytes(encoded.bytes, encoded.length);
  buffer_release(&encoded);
  return outline;
}

static void fill(Digest *digest, const ParsedUnit *parsed) {
  Arena *arena = &digest->arena;
  const Facts *facts = parsed->facts;
  digest->version = parsed->version;
  digest->outline = outline_of(facts);
  digest->needs_rdc = needs_rdc(facts);
  digest->reach = own_reach(arena, parsed->unit, facts);
  EACH (function, facts->functions)
    if (function->is_external && function->is_defined)
      PUSH(arena, digest->exports, (Export){function->id, function, function_is_strong(function)});
  EACH_REF (call, facts->calls)
    if (!call->is_dead && !call->callee->is_defined)
      PUSH(arena, digest->outward_calls, call);
  EACH_REF (access, facts->accesses)
    if (variable_is_symbol(access->variable) || access->variable->is_external)
      PUSH(arena, digest->touches,
           (Touch){.access = access,
                   .variable = access->variable->index,
                   .function = access->function ? access->function->index + 1 : 0,
                   .effects = access->effects,
                   .sides = access->sides,
                   .is_dead = access->is_dead,
                   .is_handed_over = access->handover.callee != NULL});
}

const Digest *digest_of(Digests *digests, const ParsedUnit *parsed) {
  Digest *digest = map_get(&digests->by_unit, POINTER_KEY(parsed));
  if (digest && digest->version == parsed->version)
    return digest;
  if (!digest)
    map_put(&digests->arena, &digests->by_unit, POINTER_KEY(parsed), digest = NEW(&digests->arena, Digest));
  arena_release(&digest->arena);
  *digest = (Digest){0};
  fill(digest, parsed);
  return digest;
}

void digests_release(Digests *digests) {
  MAP_EACH (entry, &digests->by_unit)
    arena_release(&((Digest *)entry->value)->arena);
  arena_release(&digests->arena);
  *digests = (Digests){0};
}
