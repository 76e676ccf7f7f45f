#pragma once

#include "core/model/language_model.hpp"
#include "core/train/trainer.hpp"

namespace permlens {

// A racer as a model like any other. It goes through the files of a Hugging Face folder, in memory,
// so what the window shows is what transformers would load.

/// A key of config.json that only such a folder has.
inline constexpr const char* training_key = "permlens_training";

Message scheme_name(train::Scheme scheme);

LanguageModel trained_model(const train::Trainer& trainer);
Task<LanguageModel> train_again(std::string name, Progress& progress);

/// Throws unless a trained model can be saved there without replacing anything else.
void check_folder_for_model(const Path& folder);

}  // namespace permlens
