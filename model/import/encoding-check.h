/* Reports text in an unsupported encoding, such as Windows-1252. */
#pragma once

#include "model/parse/read-context.h"

/* Call this after reading a text file. Invalid bytes are read as U+FFFD, which can make different names
 * equal, so they are an error in a name. In a skipped record they add a note, and elsewhere they are ignored.
 */
void wg_check_text_encoding (WgReadContext *context);
