/* The operators' result codes. No other header includes this one, because programs define some of these
 * names themselves. */
#ifndef FOOTHILL_ACLNN_OPDEV_OP_ERRNO_H_
#define FOOTHILL_ACLNN_OPDEV_OP_ERRNO_H_

#define ACLNN_SUCCESS 0
#define ACLNN_ERR_PARAM_NULLPTR 161001
#define ACLNN_ERR_PARAM_INVALID 161002
#define ACLNN_ERR_RUNTIME_ERROR 361001
#define ACLNN_ERR_INNER 561000
#define ACLNN_ERR_INNER_NULLPTR 561103

#endif /* FOOTHILL_ACLNN_OPDEV_OP_ERRNO_H_ */
