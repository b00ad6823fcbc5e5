/** A spreadsheet formula, HTML, Plotly's markup, LaTeX and Markdown, all of which must stay text. */
export const HOSTILE = '=1+1 <img src=x onerror=alert(1)> <b>b</b> %{x} $\\frac{a}{b}$ & [l](u) | _i_ "q"';
