/* Reads the results of Nsight Compute's rules as advice. */
#pragma once

#include "model/parse/protobuf.h"
#include "model/study/advice.h"

/* Appends each message of @rule_result to @advice, with the run, id and symbol of @launch. */
void wg_ncu_read_rule_result (WgProtobufMessage rule_result, WgAdvice launch, GArray *advice);
