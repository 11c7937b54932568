/* The worker's end of the pipe to the engine. */
#pragma once
#include "analysis/project/job.h"

bool send_reply(ReplyStatus status, Buffer result);
void send_notice(ReplyStatus status);
