/* The order of work in streams, as vector clocks. A wait counts on whichever path it stands, and work in a
 * stream that is not known is not judged, so what is left unordered surely is. */
#pragma once
#include "analysis/flow/machine/lane.h"

typedef struct Stream Stream;

Stream *create_stream(Thread *thread, bool is_blocking); /* NULL if there are too many */
Stream *stream_for(Thread *thread, Value handle);        /* NULL if it is not known */
void set_capturing(Thread *thread, bool is_capturing);
bool is_capturing(Thread *thread);

/* Each piece of work starts once, and then touches what it does. A NULL stream is allowed throughout. */
void start_work(Thread *thread, Stream *stream);
void work_touches(Thread *thread, Stream *stream, Object *object, const Footprint *footprint,
                  AccessKind kind);
void work_touches_bytes(Thread *thread, Stream *stream, Value address, Value size, AccessKind kind);
void host_touches(Thread *thread, Value address, Value size, AccessKind kind);

void wait_for_stream(Thread *thread, Stream *stream); /* with NULL, for all */
void record_event(Thread *thread, Value event, Stream *stream);
void wait_for_event(Thread *thread, Value event);
void stream_waits_for_event(Thread *thread, Stream *stream, Value event);
