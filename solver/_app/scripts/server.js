/* global connect, store, stored, Trouble, watchOtherTabs */

// The transport to `pisti web`. The token leaves the address, which can then be passed on.
{
  let offered = new URLSearchParams(location.search).get("token");
  history.replaceState(history.state, "", location.pathname + location.hash);

  /** @param {Ask} ask @param {string | null} token */
  const post = (ask, token) => {
    const headers = { "Content-Type": "application/json", "X-Pisti-Token": token ?? "" };
    const sent = fetch("app", { method: "POST", headers, body: JSON.stringify(ask) });
    return sent.catch(() => Promise.reject(new Trouble("silent")));
  };

  connect(async (ask) => {
    const response = await post(ask, offered ?? stored("token"));
    // Any site can link here with a false token, which must not replace the true one.
    if (offered && response.ok) store("token", offered);
    offered = null;
    if (!response.ok) throw new Trouble(response.status === 403 ? "forbidden" : "failed");
    return response.json();
  });
  watchOtherTabs();
}
