#pragma once

#include "ops/table/row.h"

namespace foothill::test {

// One for each file of rows.
std::vector<Row> ActivationRows();
std::vector<Row> AttentionRows();
std::vector<Row> BinaryRows();
std::vector<Row> BorderRows();
std::vector<Row> ComparisonRows();
std::vector<Row> ConvolutionRows();
std::vector<Row> DistributionRows();
std::vector<Row> ExtremeRows();
std::vector<Row> FillRows();
std::vector<Row> FlashAttentionRows();
std::vector<Row> IndexRows();
std::vector<Row> InterpolationRows();
std::vector<Row> LinalgRows();
std::vector<Row> LossRows();
std::vector<Row> MatmulRows();
std::vector<Row> MovementRows();
std::vector<Row> NormRows();
std::vector<Row> PoolingRows();
std::vector<Row> PoolingTrainingRows();
std::vector<Row> ProductRows();
std::vector<Row> PutRows();
std::vector<Row> RandomRows();
std::vector<Row> ReduceRows();
std::vector<Row> SearchRows();
std::vector<Row> SequenceRows();
std::vector<Row> SliceRows();
std::vector<Row> SortRows();
std::vector<Row> SpecialRows();
std::vector<Row> StatisticRows();
std::vector<Row> TernaryRows();
std::vector<Row> TotalRows();
std::vector<Row> TrainingRows();
std::vector<Row> UnaryRows();

inline constexpr std::array kFamilies = {
    ActivationRows,      AttentionRows, BinaryRows, BorderRows,         ComparisonRows, ConvolutionRows,
    DistributionRows,    ExtremeRows,   FillRows,   FlashAttentionRows, IndexRows,      InterpolationRows,
    LinalgRows,          LossRows,      MatmulRows, MovementRows,       NormRows,       PoolingRows,
    PoolingTrainingRows, ProductRows,   PutRows,    RandomRows,         ReduceRows,     SearchRows,
    SequenceRows,        SliceRows,     SortRows,   SpecialRows,        StatisticRows,  TernaryRows,
    TotalRows,           TrainingRows,  UnaryRows};

}  // namespace foothill::test
