/* Streams, events and waits. */
#pragma once
#include "analysis/flow/checks/order.h"
#include "analysis/flow/library/call.h"

extern const LibraryRow stream_rows[];

void check_handle(Thread *thread, Value handle); /* of a stream or an event that the current call uses */
Stream *stream_argument(Call *call);             /* that has the role `s`, else the default one */
