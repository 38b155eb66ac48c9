/* Foothill does not have GroupedMatmulV3. llama.cpp includes this header, but uses nothing from it. */
#ifndef FOOTHILL_ACLNNOP_ACLNN_GROUPED_MATMUL_V3_H_
#define FOOTHILL_ACLNNOP_ACLNN_GROUPED_MATMUL_V3_H_

#include "../aclnn/aclnn_base.h"

#endif /* FOOTHILL_ACLNNOP_ACLNN_GROUPED_MATMUL_V3_H_ */
