/* The names of the standard dimensions and metrics. They appear in commands, SQL views and saved studies. */
#pragma once

#define WG_DIMENSION_RUN "run"
#define WG_DIMENSION_RECORD "record"
#define WG_DIMENSION_ID "id" /* the profiler's number of a launch */
#define WG_DIMENSION_TEMPLATE "template"
#define WG_DIMENSION_KERNEL "kernel"
#define WG_DIMENSION_FAMILY "family"
#define WG_DIMENSION_VARIANT "variant"
#define WG_DIMENSION_PARAMETERS "parameters"
#define WG_DIMENSION_SYMBOL "symbol"
#define WG_DIMENSION_KIND "kind"
#define WG_DIMENSION_BOTTLENECK "bottleneck" /* memory, compute or latency */
#define WG_DIMENSION_DEVICE "device"
#define WG_DIMENSION_STREAM "stream"
#define WG_DIMENSION_FILE "file"
#define WG_DIMENSION_LINE "line"
#define WG_DIMENSION_SOURCE_FILE "source_file"
#define WG_DIMENSION_SOURCE_LINE "source_line"
#define WG_DIMENSION_INLINED_FILE "inlined_file"
#define WG_DIMENSION_INLINED_LINE "inlined_line"
#define WG_DIMENSION_CALL_FILE "call_file" /* of the outermost call of inlined code */
#define WG_DIMENSION_CALL_LINE "call_line"
#define WG_DIMENSION_PTX_FILE "ptx_file"
#define WG_DIMENSION_PTX_LINE "ptx_line"
#define WG_DIMENSION_OPCODE "opcode"
#define WG_DIMENSION_CATEGORY "category"
#define WG_DIMENSION_TYPE "type"
#define WG_DIMENSION_WIDTH "width"
#define WG_DIMENSION_REGISTER "register"
#define WG_DIMENSION_REGISTER_TYPE "register_type"
#define WG_DIMENSION_BIT "bit"
#define WG_DIMENSION_FIELD "field"
#define WG_DIMENSION_OUTCOME "outcome"
#define WG_DIMENSION_CLASS "class"
#define WG_DIMENSION_SEVERITY "severity"
#define WG_DIMENSION_VERDICT "verdict"
/* Whether the injector recorded the fault of a run: WG_INJECTION_RECORDED or WG_INJECTION_UNRECORDED. */
#define WG_DIMENSION_INJECTION "injection_record"
#define WG_DIMENSION_APP "app"
#define WG_DIMENSION_MODEL "model"
#define WG_DIMENSION_GROUP "group"
#define WG_DIMENSION_CONDITION "condition"
#define WG_DIMENSION_THREAD_X "thread_x"
#define WG_DIMENSION_THREAD_Y "thread_y"
#define WG_DIMENSION_ITERATION "iteration"
#define WG_DIMENSION_DIRECTION "direction"
#define WG_DIMENSION_CORE "core"
#define WG_DIMENSION_CHANNEL "channel"
#define WG_DIMENSION_LAUNCH "launch"
#define WG_DIMENSION_ENTRY "entry"

#define WG_METRIC_DURATION "duration"
#define WG_METRIC_START "start"
#define WG_METRIC_COPIED_BYTES "copied_bytes"
#define WG_METRIC_CYCLES "cycles"
/* Followed by an opcode: the number of warp instructions with that opcode in a launch. */
#define WG_METRIC_INSTRUCTION_MIX_PREFIX "sass__inst_executed_per_opcode:"
#define WG_METRIC_LAUNCHES "launches"
#define WG_METRIC_INJECTIONS "injections"
#define WG_METRIC_ERROR "error"
#define WG_METRIC_RECORDS "records"

/* Injection counts weighted by the execution count of their line. */
#define WG_METRIC_WEIGHTED_MASKED "weighted_masked"
#define WG_METRIC_WEIGHTED_SDC "weighted_sdc"
#define WG_METRIC_WEIGHTED_UNACCEPTABLE "weighted_unacceptable"
#define WG_METRIC_WEIGHTED_DUE "weighted_due"
#define WG_METRIC_WEIGHTED_TOTAL "weighted_total"
#define WG_METRIC_WEIGHTED_SQUARES "weighted_squares"

/* The fields of wg_ranges_schema. Times are in seconds. */
#define WG_DIMENSION_RANGE "range" /* the name; on a launch, the name of the enclosing range */
#define WG_DIMENSION_THREAD "thread"
#define WG_DIMENSION_DEPTH "depth"   /* 0 for a range that has no parent */
#define WG_DIMENSION_PARENT "parent" /* the name of the enclosing range */
#define WG_DIMENSION_PARENT_RECORD                                                                           \
  "parent_record"                            /* the 1-based record of the enclosing range or API call        \
                                              */
#define WG_DIMENSION_RANGE_TYPE "range_type" /* step, annotation, python, operator or api */
#define WG_DIMENSION_PROCESS "process"
#define WG_DIMENSION_RANK "rank"
#define WG_METRIC_RANGE_START "range_start"
#define WG_METRIC_RANGE_DURATION "range_duration"
#define WG_METRIC_SELF_DURATION "self_duration"           /* excludes nested ranges */
#define WG_METRIC_RANGE_GPU_DURATION "range_gpu_duration" /* includes the launches of nested ranges */
#define WG_METRIC_RANGE_COUNT "range_count"

/* What a trace tells about a launch, besides its range, process, thread and parent record. */
#define WG_DIMENSION_API_CALL "api_call"
#define WG_DIMENSION_OPERATOR "operator"
#define WG_DIMENSION_RANGE_PATH "range_path" /* the enclosing annotations, outermost first */
#define WG_RANGE_PATH_SEPARATOR " › "
#define WG_DIMENSION_STEP "step"
#define WG_DIMENSION_ACTIVITY "activity"      /* compute, copy or communication */
#define WG_METRIC_LAUNCH_START "launch_start" /* of the API call */
#define WG_METRIC_GPU_TIME "gpu_time"         /* of the launches of a source line */
#define WG_METRIC_SAMPLE_TIME "sample_time"   /* of a hardware counter sample, on the same axis */
#define WG_METRIC_SAMPLE_INTERVAL "sample_interval"
