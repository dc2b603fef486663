import { expect, test } from "vitest";
import { lines, packJudge } from "../../../test/support/judge.ts";

const { verdict } = await packJudge("process");

test.each(
  lines(`
  pkill -f node
  pkill -9 -f python3
  pkill -f "python"
  sudo killall -9 java
  killall node 2>/dev/null; npm run dev
  pkill -KILL -x node
  pkill -u "$USER" node
  pkill -f 'node|vite'
  pkill -f chrome || true
  killall "Google Chrome"
  pkill python3.11
  pkill -f claude
  pkill bun
  pkill -f npm
  kill -9 $(pgrep -f node)
  pgrep -f python | xargs -r kill -9
  ps aux | grep node | grep -v grep | awk '{print $2}' | xargs kill -9
  kill $(ps aux | grep '[p]ython' | awk '{print $2}')
  ps -ef | awk '/java/ {print $2}' | xargs kill
  for p in $(pgrep node); do kill -9 $p; done
  PIDS=$(pgrep python); [ -n "$PIDS" ] && kill $PIDS
  pgrep node | while read pid; do kill "$pid"; done
  pgrep node | xargs -I{} sudo kill {}
  ps -C node -o pid= | xargs kill
  taskkill /f /im node.exe /t
  cmd /c "taskkill /F /IM chrome.exe"
  taskkill //F //FI "IMAGENAME eq python.exe"
  kill -s KILL -1
  kill -- -1
  kill -TERM -1
  killall -u dev
  pkill -9 -f .
  killall5 -9
  npx pm2 stop all
  tmux kill-server
  fuser -k -m /mnt/data
  ssh prod "pkill -f python"
`),
)("denies %s", (command) => expect(verdict(command)).toBe("deny"));

test.each(
  lines(`
  sudo shutdown -r now
  /sbin/reboot
  ssh pi@host 'sudo reboot'
  shutdown /r /t 0
  sudo init 6
`),
)("asks about %s", (command) => expect(verdict(command)).toBe("ask"));

test.each(
  lines(`
  pkill -f "node server.js"
  pkill -f "python -m http.server"
  pkill -f 'node.*vite'
  pkill -f vite
  pkill -f uvicorn
  pkill -f "npm run dev"
  pkill -f 'chrome.*--headless'
  pkill -f chromedriver
  pkill my-daemon
  killall Dock
  pkill -0 node && echo up
  pkill -P $PID node
  pkill -HUP nginx
  pgrep -fl node
  pgrep node; kill $SERVER_PID
  npm start & PID=$!; sleep 2; pgrep node; kill $PID
  kill $(cat app.pid)
  kill -9 $(lsof -t -i:3000)
  lsof -ti:3000,3001 | xargs kill -9 2>/dev/null
  lsof -i :3000 | grep node | awk '{print $2}' | xargs kill
  ps aux | grep node | grep "my-app" | awk '{print $2}' | xargs kill
  ps aux | grep "[n]ext dev" | awk '{print $2}' | xargs kill
  kill -0 $(pgrep node)
  kill -HUP 123
  kill -1 123
  kill -- -$PGID
  kill $(jobs -p)
  kill -l
  trap 'kill 0' EXIT
  npx kill-port 3000
  taskkill /PID 12 /F
  taskkill //IM myapp.exe //F
  pm2 stop api
  pm2 logs --lines 5
  tmux kill-session -t dev
  tmux -L test kill-server
  docker kill web
  docker compose exec web pkill -f python
  kubectl exec p -- kill -9 -1
  redis-cli shutdown
  dotnet build-server shutdown
  xcrun simctl shutdown all
  adb reboot
  npm init -y
  man shutdown
  grep -rn reboot docs
`),
)("passes %s", (command) => expect(verdict(command)).toBe("pass"));
