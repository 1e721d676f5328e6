/* Fragments of the input files that the tests write. */
#pragma once

#define LINE_STATISTICS_HEADER                                                                               \
  "kernel line : count latency dram_traffic smem_bk_conflicts smem_warp gmem_access_generated gmem_warp exposed_latency warp_divergence\n"

/* The first instruction of @body is on line 5. */
#define PTX(body) ".version 7.0\n.target sm_70\n.entry demo ()\n{\n" body "}\n"
