"""Every patch, private name and selector of Streamlit's. No other folder may name one."""
