"""`python launch.py PORT SCRIPT [ARGUMENT...]` runs a script with discord.py aimed at loopback.

Its wall clock runs `LOOPBACK_AHEAD` seconds ahead, until a `LOOPBACK_CLOCK` event says otherwise.
"""

import os
import runpy
import sys
import time
from datetime import UTC, datetime

import discord
import yarl

real_time = time.time


def run_ahead(seconds):
    if seconds:
        time.time = lambda: real_time() + seconds


_, port, *sys.argv = sys.argv
discord.http.Route.BASE = f"http://127.0.0.1:{port}/api"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
discord.utils.utcnow = lambda: datetime.fromtimestamp(time.time(), UTC)
discord.state.ConnectionState.parse_loopback_clock = lambda _, data: run_ahead(data["ahead"])
run_ahead(float(os.environ.get("LOOPBACK_AHEAD", "0")))
runpy.run_path(sys.argv[0], run_name="__main__")
