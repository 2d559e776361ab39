"""The TRL recipe under the real trainer. It runs only if NORMEVAL_TRL is set; see embedding.md."""

import os
from pathlib import Path
from runpy import run_path

import pytest

pytestmark = pytest.mark.skipif(
    not os.environ.get("NORMEVAL_TRL"), reason="set NORMEVAL_TRL=1, with torch and trl installed"
)

RECIPE = Path(__file__).parent.parent / "docs" / "examples" / "recipes" / "reward.py"
# Each is one token and a completion is one token long, so an untrained model says them all.
REWARDS = {
    "<answer>Oslo</answer>": 1,
    "<answer>Oslo city</answer>": 0,
    "<answer>Bergen</answer>": 0,
    "Oslo": 0,
    "<information><answer>Oslo</answer></information>": 0,
}


def tiny_model():
    from tokenizers import Tokenizer, models
    from transformers import LlamaConfig, LlamaForCausalLM, PreTrainedTokenizerFast

    vocabulary = {word: number for number, word in enumerate(["<eos>", "?", *REWARDS])}
    tokenizer = PreTrainedTokenizerFast(
        tokenizer_object=Tokenizer(models.WordLevel(vocabulary, unk_token="?")),
        eos_token="<eos>",
        pad_token="<eos>",
        chat_template="?",
    )
    config = LlamaConfig(
        vocab_size=len(vocabulary),
        hidden_size=16,
        intermediate_size=16,
        num_hidden_layers=1,
        num_attention_heads=2,
    )
    return LlamaForCausalLM(config), tokenizer


@pytest.mark.parametrize("prompt", ["?", [{"role": "user", "content": "?"}]], ids=["text", "chat"])
def test_two_steps_of_grpo(prompt, tmp_path):
    from datasets import Dataset
    from transformers import set_seed
    from trl import GRPOConfig, GRPOTrainer

    set_seed(0)
    model, tokenizer = tiny_model()
    weights = model.lm_head.weight.detach().clone()
    due = []

    def witness(completion_ids, **others):
        said = tokenizer.batch_decode(completion_ids)
        due.append(sum(REWARDS.get(text, 0) for text in said) / len(said))
        return [0.0] * len(said)

    trainer = GRPOTrainer(
        model=model,
        processing_class=tokenizer,
        reward_funcs=[run_path(str(RECIPE))["exact_match_reward"], witness],
        train_dataset=Dataset.from_list([{"prompt": prompt, "answers": ["Oslo"]}] * 2),
        args=GRPOConfig(
            output_dir=str(tmp_path),
            max_steps=2,
            per_device_train_batch_size=32,
            num_generations=32,
            max_completion_length=1,
            learning_rate=0.01,
            logging_steps=1,
            use_cpu=True,
            bf16=False,
            report_to="none",
            save_strategy="no",
        ),
    )
    trainer.train()

    key = "rewards/exact_match_reward/mean"
    paid = [entry[key] for entry in trainer.state.log_history if key in entry]
    assert len(paid) == 2
    assert all(0 < mean < 1 for mean in due)
    assert paid == pytest.approx(due, abs=1e-6)
    assert not model.lm_head.weight.detach().equal(weights)
