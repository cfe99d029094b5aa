// Stand-in for HIP.

#pragma once

typedef __bf16 hip_bfloat16;
