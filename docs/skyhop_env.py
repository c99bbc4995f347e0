"""A Gymnasium environment for skyhop. bots.md says how to use it."""

import json
import subprocess
from typing import Any

import gymnasium as gym
import numpy as np
from gymnasium import spaces

ACTIONS = ["wait", "left", "right", "jump", "left+jump", "right+jump", "down", "dash"]
KINDS = """door coin spikes spring checkpoint lift_h lift_v walker follower crusher key switch boots
    shield gem sign urchin flyer turret shot boss rock wave bubble""".split()
Observation = dict[str, np.ndarray]


class Skyhop(gym.Env[Observation, int]):
    def __init__(self, level: str = "1-1") -> None:
        self.game = subprocess.Popen(
            ["skyhop", "trace", "-"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        self.now = self.ask(f"map: {level}\nlook")
        self.action_space = spaces.Discrete(len(ACTIONS))
        self.observation_space = spaces.Dict(
            sight=spaces.Box(0, 255, (17, 25), np.uint8),
            player=spaces.Box(-1, 1, (6,), np.float32),
        )

    def ask(self, lines: str, answers: int = 1) -> dict[str, Any]:
        assert self.game.stdin and self.game.stdout
        print(lines, file=self.game.stdin, flush=True)
        for _ in range(answers):
            answer: dict[str, Any] = json.loads(self.game.stdout.readline())
            if "error" in answer:
                raise ValueError(answer["error"])
        return answer

    def observe(self) -> Observation:
        now, tiles = self.now, self.now["tiles"]
        sight = np.array([list(row.encode()) for row in tiles["rows"]], np.uint8)
        for thing in now["things"]:
            row = int(thing["y"] - thing["height"] / 2 - tiles["top"])
            column = int(thing["x"] - tiles["left"])
            if 0 <= row < 17 and 0 <= column < 25:
                sight[row, column] = 128 + KINDS.index(thing["kind"])
        speed = [now["vx"] / 40, now["vy"] / 40]
        player = [now["x"] % 1, now["y"] % 1, *speed, now["grounded"], now["wall"]]
        return {"sight": sight, "player": np.array(player, np.float32).clip(-1, 1)}

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self.now = self.ask("reset\nlook", 2)
        return self.observe(), {}

    def step(self, action: int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        before, self.now = self.now, self.ask(f"skip 4 {ACTIONS[action]}\nlook", 2)
        won, dead = self.now["won"], self.now["dead"]
        reward = self.now["x"] - before["x"] + 100 * won - 10 * dead
        return self.observe(), reward, won or dead, False, {"tick": self.now["tick"]}

    def close(self) -> None:
        if self.game.returncode is None:
            self.game.communicate()


gym.register("Skyhop-v0", Skyhop, max_episode_steps=1800)
