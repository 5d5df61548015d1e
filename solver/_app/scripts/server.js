/* global connect, isTapping, look, store, stored, Trouble */

// The transport to `pisti web`. The token leaves the address, which can then be passed on.
{
  const token = new URLSearchParams(location.search).get("token");
  if (token) store("token", token);
  history.replaceState(history.state, "", location.pathname + location.hash);

  connect(async (ask) => {
    const headers = { "Content-Type": "application/json", "X-Pisti-Token": stored("token") ?? "" };
    const sent = fetch("app", { method: "POST", headers, body: JSON.stringify(ask) });
    const response = await sent.catch(() => Promise.reject(new Trouble("silent")));
    if (!response.ok) throw new Trouble(response.status === 403 ? "forbidden" : "failed");
    return response.json();
  });

  // Another tab, or the terminal, may have gone on meanwhile.
  const catchUp = () => document.hidden || isTapping() || look();
  addEventListener("storage", catchUp);
  document.addEventListener("visibilitychange", catchUp);
}
