/* Foothill does not have RecurrentGatedDeltaRule. llama.cpp includes this header, but uses nothing from it.
 */
#ifndef FOOTHILL_ACLNNOP_ACLNN_RECURRENT_GATED_DELTA_RULE_H_
#define FOOTHILL_ACLNNOP_ACLNN_RECURRENT_GATED_DELTA_RULE_H_

#include "../aclnn/aclnn_base.h"

#endif /* FOOTHILL_ACLNNOP_ACLNN_RECURRENT_GATED_DELTA_RULE_H_ */
